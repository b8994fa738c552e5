// The one worker for light work, shared by every element on the page. It runs the light core.

import type { ModelInfo } from "../../pkg/core.js";
import { type Api, Thread } from "../engine/thread";

let thread: Thread | undefined;
/** The model file that the worker has open. */
let opened: Uint8Array | undefined;
let users = 0;
let lastTurn: Promise<unknown> = Promise.resolve();

/** Tasks take turns, so that one element's model is never swapped for another's halfway. */
function inTurn<T>(task: (api: Api) => Promise<T>): Promise<T> {
  const turn = lastTurn.then(() => {
    if (users === 0) throw new DOMException("the element was removed", "AbortError");
    if (!thread?.alive) [thread, opened] = [new Thread("light"), undefined];
    return thread.call(task);
  });
  lastTurn = turn.catch(() => {});
  return turn;
}

async function open(api: Api, file: Uint8Array): Promise<ModelInfo> {
  const info = await api.openModel(file);
  opened = file;
  return info;
}

export const desk = {
  join(): void {
    users += 1;
  },

  /** The last to leave frees the worker. */
  leave(): void {
    users -= 1;
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => users === 0 && thread?.close());
  },

  open: (file: Uint8Array): Promise<ModelInfo> => inTurn((api) => open(api, file)),

  call: <T>(task: (api: Api) => Promise<T>, model?: Uint8Array): Promise<T> =>
    inTurn(async (api) => {
      if (model && model !== opened) await open(api, model);
      return task(api);
    }),
};
