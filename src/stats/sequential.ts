import { Moments } from "./moments.ts";

export interface SequentialPlan {
  /** The gain that is worth finding. */
  readonly margin: number;
  /** The chance of finding a gain where there is none, and of missing one of the margin's size. */
  readonly alpha: number;
  readonly beta: number;
}

export type Decision = "better" | "not better" | "undecided";

/**
 * The generalised sequential probability ratio test, of a mean difference of 0 against one of `margin`. It is given
 * one paired difference at a time, each from -1 to 1, and keeps its first decision.
 */
export class SequentialTest {
  decision: Decision = "undecided";
  /** The log of the likelihood ratio. */
  llr = 0;
  readonly differences = new Moments();
  readonly #plan: SequentialPlan;

  constructor(plan: SequentialPlan) {
    this.#plan = plan;
  }

  add(difference: number): void {
    if (this.decision !== "undecided") return;
    const { alpha, beta, margin } = this.#plan;
    this.differences.add(difference);
    const { count, mean } = this.differences;
    // A short run may have shown no spread at all, so two pairs that go each way are allowed for.
    const cautious = this.differences.with(1).with(-1).with(1).with(-1);
    const variance = cautious.standardError * cautious.standardError * cautious.count;
    this.llr = (count * margin * (mean - margin / 2)) / variance;
    if (this.llr >= Math.log((1 - beta) / alpha)) this.decision = "better";
    if (this.llr <= Math.log(beta / (1 - alpha))) this.decision = "not better";
  }
}
