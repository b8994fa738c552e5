// The compiled core, in the fastest build that this browser runs.

import { relaxedSimd } from "wasm-feature-detect";
import { asset } from "./assets";

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await asset((await relaxedSimd()) ? "core-relaxed.wasm" : "core-simd.wasm"));
}

/** Compiled once for all workers. A failed download is tried again on the next call. */
export function coreModule(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}
