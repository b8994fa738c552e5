import { cancelled } from "./thread";

/** The pause and cancel buttons of one long job. */
export class Control {
  private readonly aborter = new AbortController();
  private gate?: { opened: Promise<void>; open: () => void };

  get signal(): AbortSignal {
    return this.aborter.signal;
  }

  get paused(): boolean {
    return Boolean(this.gate);
  }

  pause(): void {
    if (this.gate) return;
    let open = (): void => {};
    const opened = new Promise<void>((resolve) => {
      open = resolve;
    });
    this.gate = { opened, open };
  }

  resume(): void {
    this.gate?.open();
    this.gate = undefined;
  }

  cancel(): void {
    this.aborter.abort();
    this.resume();
  }

  /** The job calls this between steps. It waits while paused, and rejects once cancelled. */
  async checkpoint(): Promise<void> {
    await this.gate?.opened;
    if (this.signal.aborted) throw cancelled();
  }
}
