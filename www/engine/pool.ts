// A worker for each core makes the features that the session lends out.

import { transfer } from "comlink";
import type { Progress, Settings } from "../../pkg/core.js";
import { release } from "../core/release";
import type { Control } from "./control";
import { cores, memoryBudget } from "./device";
import { Thread } from "./thread";

/** What a worker takes besides its reservoir. */
const WORKER_BYTES = 20e6;

/** The workers of one run. They stay while more jobs are to come. */
export class Pool {
  private workers: { thread: Thread; built?: Promise<void> }[] = [];
  /** The buffers of finished jobs. */
  private spares: Int8Array[] = [];
  /** Whether some features are not kept, so that jobs come up in every epoch. */
  private remakes = false;

  constructor(
    private readonly session: Thread,
    private readonly settings: Settings,
    private readonly control: Control,
  ) {
    control.signal.addEventListener("abort", this.stop);
  }

  /** Does all the jobs that the session has. */
  async doJobs(report: (progress: Progress) => void): Promise<void> {
    const { session, settings, control } = this;
    await this.start();
    const loop = async (worker: Pool["workers"][number]): Promise<void> => {
      for (;;) {
        await control.checkpoint();
        const job = await session.call((api) => api.lend());
        if (!job) return;
        worker.built ??= worker.thread.call((api) => api.buildReservoir(settings, job.width, job.periods));
        await worker.built;
        const spare = this.spares.pop();
        const piece = await worker.thread.call((api) =>
          api.features(
            transfer(job, [job.inputs.buffer, job.centres.buffer]),
            spare && transfer(spare, [spare.buffer]),
          ),
        );
        const taken = await session.call((api) => api.accept(transfer(piece, [piece.integers.buffer])));
        this.spares.push(taken.spare);
        report(taken.progress);
      }
    };
    // Two loops a worker, so that its next job is already waiting. One failure stops them all.
    const loops = this.workers.flatMap((worker) => [loop(worker), loop(worker)]);
    try {
      await Promise.all(loops);
    } catch (error) {
      this.stop();
      // No piece of this run may arrive during the next.
      await Promise.allSettled(loops);
      throw error;
    }
    if (!this.remakes) this.stop();
  }

  close(): void {
    this.stop();
    this.control.signal.removeEventListener("abort", this.stop);
  }

  /** Starts a worker for each core, as far as their reservoirs fit beside the run. */
  async start(): Promise<void> {
    if (this.workers.length > 0) return;
    const { session, settings } = this;
    const { bytes, remade_count } = await session.call((api) => api.estimate(settings));
    const each = WORKER_BYTES + (await session.call((api) => api.reservoirMemory(settings)));
    const size = Math.min(cores, Math.max(1, Math.floor((memoryBudget() - bytes) / each)));
    this.workers = Array.from({ length: size }, () => ({ thread: new Thread() }));
    this.remakes = remade_count > 0;
  }

  private readonly stop = (): void => {
    for (const { thread } of this.workers.splice(0)) thread.close();
    release(this.spares.splice(0));
  };
}
