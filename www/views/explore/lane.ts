// A worker for jobs that each new setting makes stale.

import { latest } from "../../engine/queues";
import { type Api, isAbort, Thread } from "../../engine/thread";

/** A stale call gets this long from its start, so that small sizes keep up with a dragged slider. */
const PATIENCE_MS = 250;

/** WebAssembly memory never shrinks, so a worker that has grown past this is not used again. */
const REUSABLE_BYTES = 250e6;

/** Calls the worker. It rejects, and so ends the job, once a newer job has come. */
export type Call = <T>(task: (api: Api) => Promise<T>) => Promise<T>;

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((wake) => setTimeout(wake, milliseconds));

export class Lane {
  private thread?: Thread;
  private jobs = 0;
  /** When the call under way began. */
  private began?: number;
  private deadline?: ReturnType<typeof setTimeout>;
  private readonly queue = latest(() => {});

  /** Runs `job` in place of any other. `fail` hears of its errors while it is still the newest. */
  run(job: (call: Call) => Promise<void>, fail: (error: unknown) => void): void {
    this.drop();
    const id = this.jobs;
    const call: Call = async (task) => {
      if (id !== this.jobs) throw new DOMException("a newer job has come", "AbortError");
      if (!this.thread?.alive) this.thread = new Thread();
      this.began = performance.now();
      try {
        return await this.thread.call(task);
      } finally {
        this.began = undefined;
        clearTimeout(this.deadline);
      }
    };
    this.queue(async () => {
      try {
        if (this.thread?.alive && (await this.thread.call((api) => api.memory())) > REUSABLE_BYTES) {
          this.thread.close();
        }
        await job(call);
      } catch (error) {
        if (id === this.jobs && !isAbort(error)) fail(error);
      }
    });
  }

  /** Calls the worker that holds the last job's results. */
  ask<T>(task: (api: Api) => Promise<T>): Promise<T> {
    return this.thread?.call(task) ?? Promise.reject(new Error("nothing has been worked out yet"));
  }

  /** Makes the job under way stale. */
  drop(): void {
    this.jobs += 1;
    clearTimeout(this.deadline);
    if (this.began === undefined) return;
    this.deadline = setTimeout(() => this.thread?.close(), this.began + PATIENCE_MS - performance.now());
  }

  close(): void {
    this.drop();
    this.thread?.close();
  }
}
