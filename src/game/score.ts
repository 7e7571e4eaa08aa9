import { GameError } from "../base/errors.ts";
import { quote } from "../base/wording.ts";
import type { Scoring } from "./contract.ts";

// Checks the figures that a game reports against what it declared.

export function weighted(declared: Scoring["reward"], weights: Scoring["reward"], shares: Scoring["reward"]): number {
  checkNames("rewardShares", shares, declared);
  return Object.keys(declared).reduce((sum, term) => {
    const share = shares[term]!;
    if (!(typeof share === "number" && share >= 0 && share <= 1))
      throw new GameError(`the reward's ${term} must be a share from 0 to 1, not ${quote(share)}.`);
    return sum + weights[term]! * share;
  }, 0);
}

/** In the order in which they are declared. */
export function checkedMeasures(measures: Scoring["measures"], values: Readonly<Record<string, number>>): object {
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
