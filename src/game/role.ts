import { InputError } from "../base/diagnostic.ts";
import { memoize } from "../base/memoize.ts";
import { matchName, unknownName, withArticle } from "../base/wording.ts";
import { builtInVocabulary } from "../language/built-in.ts";
import { definitionsOf } from "../tree/core.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { Game, RoleDeclaration, RoleExtras, Scoring } from "./contract.ts";
import type { RowFormat } from "./row.ts";

/** A role of one game, with its defaults filled in. */
export interface Role extends Omit<RoleDeclaration, keyof Scoring | "lossWord">, Scoring, RowFormat {
  readonly game: Game;
  readonly name: string;
  /** What its trees are called, in sentences, keys and file names: "bot" for the first role, and otherwise its name. */
  readonly noun: string;
  readonly lossWord: string;
  /** The game's own seats that have it. A level may bring more. */
  readonly seats: readonly string[];
  readonly vocabulary: Vocabulary;
}

export const vocabularyOfRole = memoize(({ fields, nodes }: Pick<RoleDeclaration, "fields" | "nodes">) =>
  builtInVocabulary.with(definitionsOf(nodes), fields),
);

/** By the name of each seat that every level has, the name of its role. */
export const seatsOf = memoize(({ roles, seats }: Game): Readonly<Record<string, string>> => {
  const [first] = Object.keys(roles) as [string];
  return seats ?? { [first]: first };
});

export const rolesOf = memoize((game: Game): readonly Role[] =>
  Object.entries(game.roles).map(([name, declared], index) => {
    const {
      evolution,
      levelReport,
      lossWord = "loss",
      sandbox,
    }: RoleExtras = { ...(index === 0 && game), ...declared };
    const { measures = game.measures, reward = game.reward } = declared;
    const seats = Object.keys(seatsOf(game)).filter((seat) => seatsOf(game)[seat] === name);
    return {
      ...declared,
      game,
      name,
      noun: index === 0 ? "bot" : name,
      seats,
      hasSeatColumn: seats.length > 1,
      vocabulary: vocabularyOfRole(declared),
      measures,
      reward,
      lossWord,
      sandbox,
      evolution,
      levelReport,
    };
  }),
);

/** By its name or its noun, in any spelling. By default, the first. */
export function roleOf(game: Game, name?: string): Role {
  const roles = rolesOf(game);
  if (name === undefined) return roles[0]!;
  const found =
    roles.find((role) => role.name === name) ?? roles.find((role) => matchName(name, [role.name, role.noun]));
  if (!found) throw new InputError(unknownName("role", name, Object.keys(game.roles)));
  return found;
}

/** Any seat that the game itself lacks is taken for a level's. */
export function roleInSeat(game: Game, seat: string): Role {
  const name = isNpcSeat(game, seat) ? game.npcs?.role : seatsOf(game)[seat];
  if (name === undefined)
    throw new InputError(`in ${game.name}, ${unknownName("seat", seat, Object.keys(seatsOf(game)))}`);
  return roleOf(game, name);
}

export function isNpcSeat(game: Game, seat: string): boolean {
  return !Object.hasOwn(seatsOf(game), seat);
}

/** Whether the game's own seats have more than one role, so that "bot" would not say which. */
export function hasSeveralSides(game: Game): boolean {
  return new Set(Object.values(seatsOf(game))).size > 1;
}

/** As in "a bot" or "an enemy's tree". */
export function describeTreeOf({ game, name, noun }: Role): string {
  return withArticle(noun === "bot" && !hasSeveralSides(game) ? noun : `${name}'s tree`);
}

export function describeWrongRole(found: Role, wanted: Role): string {
  return `this is ${describeTreeOf(found)}, but ${describeTreeOf(wanted)} is wanted here.`;
}

/** No two episodes' rewards can differ by more. */
export function rewardRange(weights: Scoring["reward"]): number {
  return Object.values(weights).reduce((sum, weight) => sum + Math.abs(weight), 0);
}
