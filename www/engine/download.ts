// Each file is a script that holds it as text. The page reads that script where it may, and elsewhere runs it.
// Neither way leaves a stalled host in the way of another try.

import { unpack, unpackScript } from "../core/packing";
import { release } from "../core/release";

/** A fetch that hears nothing for this long has stalled. It doubles with each stall, for proxies that hold a file back. */
const PATIENCE_MS = 10_000;

const stalls = new Map<string, number>();

/** A download that stalls is started once more. */
export function byFetch(address: string): Promise<Blob> {
  return fetchUntilStalled(address).catch((error: unknown) =>
    error instanceof Stall ? fetchUntilStalled(address) : Promise.reject(error),
  );
}

class Stall extends Error {
  constructor() {
    super("the server stopped answering");
  }
}

async function fetchUntilStalled(address: string): Promise<Blob> {
  const [control, stalled] = [new AbortController(), stalls.get(address) ?? 0];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => control.abort(), PATIENCE_MS * 2 ** stalled);
  };
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      heard();
      output.enqueue(chunk);
    },
  });
  try {
    heard();
    const { ok, status, body } = await fetch(address, { signal: control.signal });
    if (!ok || !body) throw new Error(`the server answered ${status}; try reloading the page`);
    heard();
    // Some hosts send a page in place of any file that they lack.
    return await unpackScript(body.pipeThrough(watch), release).catch(() => {
      throw new Error("it arrived damaged or in part; try again, or reload the page");
    });
  } catch (error) {
    if (!control.signal.aborted) throw error;
    stalls.set(address, stalled + 1);
    throw new Stall();
  } finally {
    clearTimeout(timer);
  }
}

/** When each script that has not arrived yet was first asked for. */
const awaited = new Map<string, number>();

/** Scripts load from anywhere. They show no progress and cannot be stopped. */
export function runScript(address: string): Promise<HTMLScriptElement> {
  const since = awaited.get(address) ?? Date.now();
  awaited.set(address, since);
  // Under the same address, a later try would only wait for the first.
  const src = `${address}${Date.now() - since > 1000 ? `?again=${Date.now()}` : ""}`;
  return new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.onload = script.onerror = () => {
      script.remove();
      if (src === address) awaited.delete(address);
      resolve(script);
    };
    document.head.append(script);
  });
}

export const NOT_ARRIVED = "it did not arrive; check the connection";

/** The script leaves its text in a variable that is named for the file. See scripts/assets.mjs. */
export async function byScript(address: string, path: string): Promise<Blob> {
  const variable = `quantumReservoir_${path.replace(/\W/g, "_")}`;
  await runScript(address);
  const packed: string | undefined = Reflect.get(globalThis, variable);
  Reflect.deleteProperty(globalThis, variable);
  if (!packed) throw new Error(NOT_ARRIVED);
  return unpack(packed);
}
