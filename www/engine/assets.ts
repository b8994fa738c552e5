// The site's files, wherever the script is hosted. Content types are ignored, as hosts get them wrong.

import { unpack, unweave } from "../core/packing";
import { byFetch, byScript, NOT_ARRIVED, runScript } from "./download";

/** Each file's address, which holds a hash of its content, so a script only ever gets its own version's files. */
declare const ASSET_ADDRESSES: Record<string, string>;

/** Empty in the single file, where the script is part of the page. */
export const scriptAddress: string = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

export const isSingleFile: boolean = !scriptAddress;

/** False on file://, in a sandbox and from another origin, where `fetch` would need CORS headers. */
export const isAtHome: boolean = scriptAddress.startsWith(`${origin}/`) && scriptAddress.startsWith("http");

/** The single file holds only the sample of MNIST that the lessons use. */
export const mnistIsSample = (): boolean => isSingleFile;

export const assetPaths: string[] = Object.keys(ASSET_ADDRESSES);

export const assetAddress = (path: string): string =>
  new URL(ASSET_ADDRESSES[path] ?? "", scriptAddress).href;

const inPage = (path: string): HTMLElement | null => document.querySelector(`script[data-asset~="${path}"]`);

/** A block of the single file holds one file, or several that are nearly equal. */
async function fromPage(path: string): Promise<Blob> {
  const block = inPage(path);
  const paths = block?.dataset.asset?.split(" ") ?? [];
  const blob = await unpack(block?.textContent ?? "");
  if (paths.length === 1) return blob;
  return new Blob(unweave(new Uint8Array(await blob.arrayBuffer()), paths.length, paths.indexOf(path)));
}

export const hasAsset = (path: string): boolean => (isSingleFile ? !!inPage(path) : path in ASSET_ADDRESSES);

let offlineCopy: Promise<Cache | undefined> | undefined;

/** From now on, downloads are copied to `cache`, unpacked, and what it holds is not downloaded again. */
export function keepAssetsIn(cache: Promise<Cache | undefined>): void {
  offlineCopy = cache;
}

async function keptOrFetched(address: string): Promise<Blob> {
  const cache = await offlineCopy;
  // A full or damaged disk only costs the offline copy.
  const kept = await cache
    ?.match(address)
    .then((copy) => copy?.blob())
    .catch(() => {});
  if (kept) return kept;
  const blob = await byFetch(address).catch((error: unknown) => {
    throw navigator.onLine ? error : new Error("you are offline, and it was not used here before");
  });
  await cache?.put(address, new Response(blob)).catch(() => {});
  return blob;
}

const underWay = new Map<string, Promise<Blob>>();

function fromHome(address: string): Promise<Blob> {
  const blob = underWay.get(address) ?? keptOrFetched(address).finally(() => underWay.delete(address));
  underWay.set(address, blob);
  return blob;
}

/** Whether a message tells of a failed download, which may well work the next time. */
export const isDownloadFailure = (message: string): boolean => /^cannot download /i.test(message);

/** The bytes of `assets/<path>`. */
export async function asset(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await assetBlob(path)).arrayBuffer());
}

/** For large files: a blob reaches a worker without being copied on the UI thread. */
export async function assetBlob(path: string): Promise<Blob> {
  if (!hasAsset(path)) throw new Error(`this copy of the page does not include ${path}`);
  if (isSingleFile) return fromPage(path);
  const address = assetAddress(path);
  try {
    return await (isAtHome ? fromHome(address) : byScript(address, path));
  } catch (error) {
    throw new Error(`cannot download ${path}: ${error instanceof Error ? error.message : error}`);
  }
}

/** What www/later.ts is built into. */
export const LATER_SCRIPT = "later.js";

export const hasLaterScript = (): boolean => Boolean(customElements.get("qr-share"));

/** A host that is silent for this long is given up, so that the visitor can try again. */
const SCRIPT_PATIENCE_MS = 30_000;

let running: Promise<unknown> | undefined;

/** Runs the second script, unless it has run. The single file holds it. */
export async function runLaterScript(): Promise<void> {
  if (hasLaterScript() || isSingleFile) return;
  running ??= Promise.race([
    runScript(assetAddress(LATER_SCRIPT)),
    new Promise((giveUp) => setTimeout(giveUp, SCRIPT_PATIENCE_MS)),
  ]);
  await running;
  running = undefined;
  if (!hasLaterScript()) throw new Error(`cannot download the rest of the page: ${NOT_ARRIVED}`);
}
