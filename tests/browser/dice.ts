/** Seeded choices, from the minimal standard generator. `SEED=7 npx playwright test` tries another stream. */
export class Dice {
  private state = (48_271 * Number(process.env.SEED ?? 1)) % 0x7fffffff;

  /** From 0 to 1. */
  share(): number {
    this.state = (48_271 * this.state) % 0x7fffffff;
    return this.state / 0x7fffffff;
  }

  below(count: number): number {
    return Math.floor(count * this.share());
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)] as T;
  }
}
