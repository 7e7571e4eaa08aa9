import type { Row } from "../../game/row.ts";
import type { Level } from "../../games/shooter/level.ts";
import { DEFAULT_WEIGHTS, levelTotals, rewardRange } from "../../games/shooter/reward.ts";
import { type Challenge, compareAll, type Comparison, proofOf } from "../compare/comparisons.ts";
import { METRICS, Pairing } from "../compare/pairing.ts";

/** The evolved bot against the starting one, on fresh seeds. */
export interface FinalTest {
  /** On the training levels, and on the unseen ones. */
  readonly onTrained: readonly Comparison[];
  readonly onUnseen: readonly Comparison[];
  /** The row that shows it to be better over all the training levels, if there is one. */
  readonly proof: Comparison | undefined;
}

export function judgeFinalTest(trained: Pairing, unseen: Pairing): FinalTest {
  const winsAny = trained.totals([...trained.byLevel.keys()]).win.own > 0;
  const challenge: Challenge = {
    pairing: trained,
    goals: ["win", "reward"],
    rewardRange: rewardRange(DEFAULT_WEIGHTS),
  };
  const comparisons = compareAll([trained, unseen], METRICS, challenge);
  return {
    onTrained: comparisons.filter(({ pairing }) => pairing === trained),
    onUnseen: comparisons.filter(({ pairing }) => pairing === unseen),
    proof: winsAny ? proofOf(challenge, comparisons) : undefined,
  };
}

/** The two lists of rows are of the same episodes, on these levels. */
export function pairForFinalTest(
  startName: string,
  before: readonly Row[],
  after: readonly Row[],
  levels: readonly Level[],
): Pairing {
  const byName = new Map(levels.map((level) => [level.name, level]));
  const scored = (row: Row): Row => (row.outcome === "timeout" ? asDeath(row, byName.get(row.level)!) : row);
  const pairing = new Pairing("the evolved bot", startName, { bySeed: true });
  after.forEach((row, index) => pairing.add(scored(before[index]!), scored(row)));
  return pairing;
}

/** Evolution will find a hiding place if there is one, so running out of time must keep no health and spare no reward. */
function asDeath(row: Row, level: Level): Row {
  const damageSpared = 1 - Math.min(1, row.damage_taken / levelTotals(level).health);
  const reward = Math.round((row.reward + DEFAULT_WEIGHTS.damage * damageSpared) * 1000) / 1000;
  return { ...row, health: 0, reward };
}
