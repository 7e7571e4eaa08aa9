import { GameError } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { Game, Level, Match } from "./contract.ts";
import { levelHashOf } from "./level.ts";
import type { Row } from "./row.ts";

type Scorer = Pick<Match, "measures" | "rewardShares">;

/** An episode that has ended, as one side of it sees it. */
interface Ended extends Pick<Row, "bot" | "seed" | "outcome" | "ticks" | "detail"> {
  readonly game: Game;
  readonly level: Level;
  readonly match: Scorer;
  readonly weights: Game["reward"];
  readonly botHash: string;
}

export function scoredRow({ bot, botHash, detail, game, level, match, outcome, seed, ticks, weights }: Ended): Row {
  return {
    bot,
    level: level.name,
    seed,
    outcome,
    win: Number(outcome === "win"),
    ...checkedMeasures(game, match.measures()),
    ticks,
    seconds: ticks / game.ticksPerSecond,
    reward: Math.round(rewardOf(game, weights, match, outcome) * 1000) / 1000 + 0,
    detail,
    bot_hash: botHash,
    level_hash: levelHashOf(game, level),
    rules_version: game.rulesVersion,
  } as Row;
}

export function rewardOf(
  { reward }: Game,
  weights: Game["reward"],
  match: Scorer,
  outcome: string | undefined,
): number {
  const shares = match.rewardShares(outcome);
  checkNames("rewardShares", shares, reward);
  return Object.keys(reward).reduce((sum, term) => {
    const share = shares[term]!;
    if (!(typeof share === "number" && share >= 0 && share <= 1))
      throw new GameError(`the reward's ${term} must be a share from 0 to 1, not ${quote(share)}.`);
    return sum + weights[term]! * share;
  }, 0);
}

/** In the order in which they are declared. */
function checkedMeasures({ measures }: Game, values: Readonly<Record<string, number>>): object {
  checkNames("measures", values, measures);
  return Object.fromEntries(
    Object.entries(measures).map(([name, { fractional }]) => {
      const value = values[name];
      // A spreadsheet keeps no more digits than this, and a file that it saves again must still compare as the same.
      if (fractional && Number.isFinite(value)) return [name, Number(value!.toPrecision(9)) + 0];
      if (Number.isInteger(value)) return [name, value! + 0];
      throw new GameError(
        `the measure ${name} must be ${Number.isFinite(value) ? "a whole number, or be declared fractional" : "a number"}, but it is ${quote(value)}.`,
      );
    }),
  );
}

function checkNames(method: string, given: object, declared: object): void {
  const stray = Object.keys(given).find((name) => !Object.hasOwn(declared, name));
  if (stray !== undefined) throw new GameError(`${method}() gave ${quote(stray)}, which the game does not declare.`);
}
