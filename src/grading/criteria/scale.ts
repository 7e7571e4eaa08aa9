import * as z from "zod";
import { figure } from "../../base/wording.ts";
import { isAtLeast, isAtMost } from "../../stats/threshold.ts";
import type { Interval } from "../../stats/wilson.ts";
import type { LoadContext } from "./kind.ts";

export const scaleFields = {
  atLeast: z.number().optional().describe("Full points at or above this figure, and none below."),
  atMost: z.number().optional().describe("Full points at or below this figure, and none above."),
  zeroAt: z.number().optional().describe("With `fullAt`, partial credit: no points here, and in proportion between."),
  fullAt: z.number().optional().describe("Full points here. It may be below `zeroAt`."),
  leaderboard: z.boolean().optional().describe("Puts its figure on Gradescope's leaderboard."),
};

type ScaleFields = z.output<z.ZodObject<typeof scaleFields>>;

const BOUNDS = ["atLeast", "atMost", "zeroAt", "fullAt"] as const;

/** Turns a criterion's figure into a share of its points. */
export class Scale {
  readonly written: ScaleFields;
  /** Whether the figure is from 0 to 1. */
  readonly isShare: boolean;

  /** If it is optional and no bounds are written, a share earns that share of the points. */
  constructor(written: ScaleFields, { refuse }: LoadContext, { isOptional = false, isShare = false } = {}) {
    const { atLeast, atMost, fullAt, zeroAt } = (this.written = written);
    this.isShare = isShare;
    const given = BOUNDS.filter((key) => written[key] !== undefined);
    const forms = ["atLeast", "atMost", "atLeast,atMost", "zeroAt,fullAt", ...(isOptional ? [""] : [])];
    if (!forms.includes(given.join()) || (zeroAt !== undefined && zeroAt === fullAt) || atLeast! > atMost!)
      refuse(
        given[0] ?? "name",
        "say what earns the points: atLeast or atMost, or else two different figures as zeroAt and fullAt.",
      );
    if (isShare && given.some((key) => written[key]! > 1 || written[key]! < 0))
      refuse(given[0]!, "this figure is a share, from 0 to 1. For 90%, write 0.9.");
  }

  shareAt(value: number): number {
    const { atLeast, atMost, fullAt = 1, zeroAt = 0 } = this.written;
    if (!this.isThreshold) return Math.min(1, Math.max(0, (value - zeroAt) / (fullAt - zeroAt)));
    return Number(isAtLeast(value, atLeast ?? -Infinity) && isAtMost(value, atMost ?? Infinity));
  }

  /** The least and the most that a figure in this interval earns. */
  sharesIn({ low, high }: Interval): Interval {
    const bounds = BOUNDS.flatMap((key) => this.written[key] ?? []).filter((bound) => low < bound && bound < high);
    const shares = [low, high, ...bounds].map((value) => this.shareAt(value));
    return { low: Math.min(...shares), high: Math.max(...shares) };
  }

  get isThreshold(): boolean {
    return (this.written.atLeast ?? this.written.atMost) !== undefined;
  }

  /** The size of a change in the figure that matters. */
  spanAt(value: number): number {
    const { atLeast = 0, atMost = 0, fullAt = 0, zeroAt = 0 } = this.written;
    return Math.max(...[value, atLeast, atMost, fullAt - zeroAt].map(Math.abs));
  }

  get isLessBetter(): boolean {
    const { atLeast, atMost, fullAt = 1, zeroAt = 0 } = this.written;
    return fullAt < zeroAt || (atMost !== undefined && atLeast === undefined);
  }

  /** For a figure that falls short: whether it should be lower. */
  isTooHigh(value: number | undefined): boolean {
    return this.isLessBetter || value! > (this.written.atMost ?? Infinity);
  }

  show(value: number): string {
    return this.isShare ? `${figure(value * 100, 1)}%` : figure(value, Math.abs(value) >= 100 ? 1 : 2);
  }

  /** As in `nodes: at most 80`. */
  describe(subject: string): string {
    const { atLeast, atMost, fullAt, zeroAt } = this.written;
    const bounds =
      zeroAt === undefined
        ? [
            atLeast !== undefined && `at least ${this.show(atLeast)}`,
            atMost !== undefined && `at most ${this.show(atMost)}`,
          ]
        : [`no points at ${this.show(zeroAt)}, full at ${this.show(fullAt ?? 1)}`];
    return [subject, bounds.filter(Boolean).join(" and ")].filter(Boolean).join(": ");
  }
}
