/**
 * Runs one task at a time. A task that arrives meanwhile waits, and replaces any that was waiting,
 * so the last input always gets its answer and no queue builds up.
 */
export function latest(fail: (error: unknown) => void): (task: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined;
  let busy = false;
  return async (task) => {
    waiting = task;
    if (busy) return;
    busy = true;
    while (waiting) {
      const next = waiting;
      waiting = undefined;
      await next().catch(fail);
    }
    busy = false;
  };
}
