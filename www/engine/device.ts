// What this device can be asked for.

const MB = 1e6;

/** Workers for parallel work. */
export const cores: number = Math.min(navigator.hardwareConcurrency || 2, 8);

/** The bytes that one job may use. Phones kill tabs near 300–600 MB, and only Chromium tells its memory. */
export function memoryBudget(): number {
  if (matchMedia("(pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches) return 300 * MB;
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  return Math.min(gigabytes, 8) * 250 * MB;
}

/** What a training run may hold. Its workers, their compiled code and the charts take up to 75 MB more. */
export const runBudget = (): number => memoryBudget() - Math.min(75 * MB, memoryBudget() / 4);
