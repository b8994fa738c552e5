// The WebAssembly core, started once in the calling thread.

import { relaxedSimd } from "wasm-feature-detect";
import init, { catalogue, type Preset, presetWith, type Settings } from "../../pkg/core.js";
import { type Packed, unpacked } from "./packed.js";

const builds = import.meta.glob("../../pkg/core-{simd,relaxed}.wasm", { query: "?packed" }) as Packed;

let started: Promise<unknown> | undefined;

/** A failed download is tried again on the next call. */
export function startCore(): Promise<unknown> {
  started ??= relaxedSimd()
    .then((relaxed) => unpacked(builds, `core-${relaxed ? "relaxed" : "simd"}.wasm`))
    .then((bytes) => init({ module_or_path: bytes }))
    .catch((error: unknown) => {
      started = undefined;
      throw error;
    });
  return started;
}

/** The changes that have a value. */
export const defined = (changes: Partial<Settings>): Partial<Settings> =>
  Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));

/** A preset with `changes`, all checked. */
export function settingsOf(preset: Preset, changes: Partial<Settings>): Settings {
  const presets = catalogue().presets.map(([name]) => name);
  if (!presets.includes(preset)) throw new Error(`preset must be one of ${presets.join(", ")}`);
  return presetWith(preset, defined(changes));
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) console.warn(`quantum-reservoir: ${warning}`);
}

/** How long the core runs before other tasks get a turn. */
export const SLICE_MS = 30;
