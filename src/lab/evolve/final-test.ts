import type { Matchup } from "../../game/matchup.ts";
import { rewardRange, type Role } from "../../game/role.ts";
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

export function judgeFinalTest(role: Role, trained: Pairing, unseen: Pairing): FinalTest {
  const winsAny = trained.totals([...trained.byLevel.keys()]).win.own > 0;
  const challenge: Challenge = {
    pairing: trained,
    goals: ["win", "reward"],
    rewardRange: rewardRange(role.reward),
  };
  const comparisons = compareAll([trained, unseen], undefined, challenge);
  return {
    onTrained: comparisons.filter(({ pairing }) => pairing === trained),
    onUnseen: comparisons.filter(({ pairing }) => pairing === unseen),
    proof: winsAny ? proofOf(challenge, comparisons) : undefined,
  };
}

/** The two lists of rows are of the same episodes, in these matchups. */
export function pairForFinalTest(
  role: Role,
  startName: string,
  before: readonly Row[],
  after: readonly Row[],
  matchups: readonly Matchup[],
): Pairing {
  const byName = new Map(matchups.map(({ level, name }) => [name, level]));
  const scored = (row: Row): Row =>
    (row.outcome === "timeout" && role.evolution?.scoreTimeout?.(row, byName.get(row.level)!)) || row;
  const pairing = new Pairing(role, "the evolved bot", startName, { bySeed: true });
  after.forEach((row, index) => pairing.add(scored(before[index]!), scored(row)));
  return pairing;
}
