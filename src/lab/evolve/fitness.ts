import { InputError } from "../../base/diagnostic.ts";
import { matchName, quote, unknownName } from "../../base/wording.ts";
import { rewardRange, type Role } from "../../game/role.ts";
import { type Row, scoreColumnsOf } from "../../game/row.ts";

/** As a share of the reward's range. */
const DEFAULT_NODE_COST = 1 / 3400;

/** What evolution climbs: a tree's mean score over its episodes, less a cost for each node. */
export interface Fitness {
  /** By column. With none, the score is the game's own. */
  readonly weights?: Readonly<Record<string, number>>;
  readonly nodeCost: number;
  score(row: Row): number;
}

export function fitnessOf(role: Role, written: Readonly<Record<string, unknown>> = {}, nodeCost?: number): Fitness {
  const columns = scoreColumnsOf(role);
  const terms = Object.entries(written).map(([name, weight]) => {
    const column = matchName(name, columns);
    if (column === undefined) throw new InputError(`in the fitness, ${unknownName("column", name, columns)}`);
    if (typeof weight !== "number" || !Number.isFinite(weight))
      throw new InputError(`in the fitness, the weight of ${column} must be a number, not ${quote(weight)}.`);
    return [column, weight] as const;
  });
  if (terms.length === 0) {
    return {
      nodeCost: nodeCost ?? DEFAULT_NODE_COST * rewardRange(role.reward),
      score: (row) => row.reward + (role.evolution?.bonus?.(row) ?? 0),
    };
  }
  return {
    weights: Object.fromEntries(terms),
    // The scale of the user's score is unknown, so no cost can be guessed.
    nodeCost: nodeCost ?? 0,
    score: (row) => terms.reduce((sum, [column, weight]) => sum + weight * row[column as "reward"], 0),
  };
}
