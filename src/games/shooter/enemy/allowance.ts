import type { Limits } from "../level.ts";
import { TICK_SECONDS } from "../rules.ts";

export type Rationed = Extract<keyof Limits, `${string}PerSecond` | "shieldShare">;

/** How many seconds' worth of each thing can be saved up. */
export const SAVED_SECONDS = 3;

/** What one enemy with limits may still use, and what it has used. */
export class Allowance {
  readonly limits: Limits;
  bulletsFired = 0;
  tilesMoved = 0;
  readonly #clock: { readonly tick: number };
  readonly #left = new Map<Rationed, { amount: number; tick: number }>();

  constructor(limits: Limits, clock: { readonly tick: number }) {
    this.limits = limits;
    this.#clock = clock;
  }

  /** Gives as many as are left of the units that are wanted. */
  take(thing: Rationed, wanted: number, unit = 1): number {
    const { tick } = this.#clock;
    const rate = this.limits[thing];
    const most = rate && Math.max(rate * SAVED_SECONDS, thing === "bulletsPerSecond" ? this.limits.volley : 1);
    const last = this.#left.get(thing) ?? { amount: most, tick };
    const amount = Math.min(most, last.amount + rate * (tick - last.tick) * TICK_SECONDS);
    const given = Math.min(wanted, Math.floor(amount / unit));
    this.#left.set(thing, { amount: amount - given * unit, tick });
    return given;
  }
}
