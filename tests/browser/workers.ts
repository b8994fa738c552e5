// Looking into the page's workers, and doing them harm.

import type { Browser, Page, Worker } from "@playwright/test";
import { resident } from "../../scripts/browsers.mjs";

/** Runs in a worker. From then on the core hits a real trap as soon as text or an array crosses its boundary. */
function layTrap(): void {
  // (module (func (export "f") unreachable))
  const bytes = Uint8Array.from(atob("AGFzbQEAAAABBAFgAAADAgEABwUBAWYAAAoFAQMAAAs="), (c) => c.charCodeAt(0));
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  Object.assign(TextDecoder.prototype, { decode: f });
  Object.assign(Object.getPrototypeOf(Int8Array.prototype), { set: f, subarray: f });
}

export async function trapWorkers(page: Page): Promise<void> {
  await Promise.all(page.workers().map((worker) => worker.evaluate(layTrap)));
}

/** Ends every worker with an uncaught error. */
export async function killWorkers(page: Page): Promise<void> {
  const kill = (worker: Worker) => {
    worker.evaluate(() => reportError(new Error("killed"))).catch(() => {});
    return worker.waitForEvent("close");
  };
  await Promise.all(page.workers().map(kill));
}

/** The next `count` workers trap in their first work. */
export function doomWorkers(page: Page, count: number): Promise<void> {
  return page.evaluate(
    ([count, trap]) => {
      const Plain: typeof window.Worker = Reflect.get(window.Worker, "plain") ?? window.Worker;
      const doomed = (url: string) => URL.createObjectURL(new Blob([`importScripts("${url}"); (${trap})()`]));
      let left = count;
      window.Worker = class extends Plain {
        static plain = Plain;
        constructor(url: string | URL) {
          super(left-- > 0 ? doomed(String(url)) : url);
        }
      };
    },
    [count, String(layTrap)] as const,
  );
}

/** Runs in a worker. Its WebAssembly memory's size, after taking all the rest of it if `exhaust` is set. */
async function memorySize(exhaust: boolean): Promise<number> {
  const { prototype } = WebAssembly.Memory;
  const plain = Object.getOwnPropertyDescriptor(prototype, "buffer") as PropertyDescriptor;
  // The memory is private to the script, which touches it when asked for its size.
  const memory = await new Promise<WebAssembly.Memory>((found) => {
    Object.defineProperty(prototype, "buffer", {
      get() {
        found(this);
        return plain.get?.call(this);
      },
    });
    dispatchEvent(new MessageEvent("message", { data: { type: "APPLY", path: ["memory"] } }));
  });
  Object.defineProperty(prototype, "buffer", plain);
  if (exhaust) memory.grow(65_536 - memory.grow(0));
  return memory.buffer.byteLength;
}

export async function exhaustWorkers(page: Page): Promise<void> {
  await Promise.all(page.workers().map((worker) => worker.evaluate(memorySize, true)));
}

/** The workers' WebAssembly memories, with the page's objects, buffers and DOM after a collection. */
export async function megabytes(page: Page): Promise<number> {
  const workers = await Promise.all(page.workers().map((worker) => worker.evaluate(memorySize, false)));
  await page.requestGC();
  const heap = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  const sizes = [...workers, heap.usedSize, heap.backingStorageSize, heap.embedderHeapUsedSize];
  return sizes.reduce((sum, size) => sum + size) / 1e6;
}

/** The resident size of the page's process, which also holds what the heaps have lost count of. */
export async function residentMegabytes(browser: Browser): Promise<number> {
  return (await resident(await browser.newBrowserCDPSession())) / 1e6;
}
