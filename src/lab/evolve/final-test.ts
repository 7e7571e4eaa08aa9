import type { Game, Level } from "../../game/contract.ts";
import { rewardRange } from "../../game/reward.ts";
import type { Row } from "../../game/row.ts";
import { type Challenge, compareAll, type Comparison, proofOf } from "../compare/comparisons.ts";
import { Pairing } from "../compare/pairing.ts";

/** The evolved bot against the starting one, on fresh seeds. */
export interface FinalTest {
  /** On the training levels, and on the unseen ones. */
  readonly onTrained: readonly Comparison[];
  readonly onUnseen: readonly Comparison[];
  /** The row that shows it to be better over all the training levels, if there is one. */
  readonly proof: Comparison | undefined;
}

export function judgeFinalTest(game: Game, trained: Pairing, unseen: Pairing): FinalTest {
  const winsAny = trained.totals([...trained.byLevel.keys()]).win.own > 0;
  const challenge: Challenge = {
    pairing: trained,
    goals: ["win", "reward"],
    rewardRange: rewardRange(game.reward),
  };
  const comparisons = compareAll([trained, unseen], undefined, challenge);
  return {
    onTrained: comparisons.filter(({ pairing }) => pairing === trained),
    onUnseen: comparisons.filter(({ pairing }) => pairing === unseen),
    proof: winsAny ? proofOf(challenge, comparisons) : undefined,
  };
}

/** The two lists of rows are of the same episodes, on these levels. */
export function pairForFinalTest(
  game: Game,
  startName: string,
  before: readonly Row[],
  after: readonly Row[],
  levels: readonly Level[],
): Pairing {
  const byName = new Map(levels.map((level) => [level.name, level]));
  const scored = (row: Row): Row =>
    (row.outcome === "timeout" && game.evolution?.scoreTimeout?.(row, byName.get(row.level)!)) || row;
  const pairing = new Pairing(game, "the evolved bot", startName, { bySeed: true });
  after.forEach((row, index) => pairing.add(scored(before[index]!), scored(row)));
  return pairing;
}
