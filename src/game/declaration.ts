import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, quote } from "../base/wording.ts";
import { isRecord } from "../language/source.ts";
import { coreVocabulary, definitionsOf } from "../tree/core.ts";
import type { NodeType } from "../tree/declare.ts";
import { isLeaf } from "../tree/definition.ts";
import { isValue } from "../tree/option-problem.ts";
import type { Game, GameCode, RoleDeclaration } from "./contract.ts";
import { rolesOf } from "./role.ts";
import { columnsOf } from "./row.ts";

const isNamedList = (value: unknown, isItem: (item: never) => boolean): boolean =>
  isRecord(value) && Object.values(value).every((item) => isItem(item as never));
const isNodeList = (nodes: unknown): boolean =>
  Array.isArray(nodes) && nodes.every((node: Partial<NodeType>) => node?.definition);

/** What each required part must be. A game's file is loaded without checking its types. */
const PARTS: Readonly<Record<string, readonly [description: string, holds: (value: never) => boolean]>> = {
  name: ["text", (name) => typeof name === "string" && name !== ""],
  rulesVersion: ["a whole number", (version) => Number.isInteger(version) && version >= 0],
  ticksPerSecond: ["a number above 0", (rate) => Number.isFinite(rate) && rate > 0],
  roles: [
    "a map such as { robot: { nodes: [Dock, Fetch] } }",
    (roles) => isNamedList(roles, (role: RoleDeclaration) => isNodeList(role?.nodes)) && Object.keys(roles).length > 0,
  ],
  measures: ['a map such as { parcels: { description: "..." } }', (measures) => isNamedList(measures, isRecord)],
  reward: ["a map from each term to its weight", (weights) => isNamedList(weights, Number.isFinite)],
  levels: ["a map from each name to an object of plain data", (levels) => isNamedList(levels, isRecord)],
  start: ["a function", (start) => typeof start === "function"],
};

/** What is wrong with the way that a game is declared. */
export function declarationProblems(game: Game): string[] {
  if (!isRecord(game as unknown))
    return ['its default export must be a game from defineGame, or a list of nodes. Write "export default" before it.'];
  const wrong = Object.entries(PARTS).flatMap(([part, [description, holds]]) =>
    holds(game[part as keyof Game] as never) ? [] : `${part} must be ${description}.`,
  );
  if (wrong.length > 0) return wrong;
  if ("enemies" in game) return ["enemies has been replaced by seats. See the guide to writing a game."];
  const { roles, seats } = game;
  if (seats && !(isNamedList(seats, (role) => Object.hasOwn(roles, role)) && Object.keys(seats).length > 0))
    return [
      `seats must be a map from each seat's name to its role, which is ${listed(Object.keys(roles).map(quote), "or")}.`,
    ];
  const branches = coreVocabulary.definitions.filter((definition) => !isLeaf(definition));
  return [
    ...Object.entries(game.levels).flatMap(([name, level]) => unplainParts(level, `the level ${name}`)),
    ...rolesOf(game).flatMap(({ sandbox }) =>
      !sandbox || ([sandbox.senses, sandbox.questions, sandbox.orders].every(Array.isArray) && "connect" in sandbox)
        ? []
        : "sandbox must have the lists senses, questions and orders, and the function connect.",
    ),
    ...rolesOf(game)
      .flatMap((role) => repeatsIn(columnsOf(role)))
      .map((name) => `${quote(name)} is already a column, so it cannot name a measure.`),
    ...Object.values(game.roles).flatMap(({ nodes }) =>
      repeatsIn([...branches, ...definitionsOf(nodes)].map(({ name }) => name)).map(
        (name) => `two nodes are called ${quote(name)}. Rename one.`,
      ),
    ),
  ];
}

/** A level is hashed and sent as JSON, which would silently lose anything else. */
export function unplainParts(value: unknown, path: string): string[] {
  if (value === undefined || value === null || isValue(value)) return [];
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)
    return Object.entries(value).flatMap(([key, part]) => unplainParts(part, `${path}.${key}`));
  return [`${path} is not plain data. Use only finite numbers, text, true, false, lists and plain objects.`];
}

function repeatsIn(names: readonly string[]): string[] {
  return names.filter((name, index) => matchName(name, names.slice(0, index)));
}

/** A game that has only nodes, so that trees can be checked, drawn and traced. */
function gameOfNodes(name: string, nodes: readonly NodeType[]): Game {
  function start(): never {
    throw new InputError("has only nodes, so nothing can be played. Export a game from defineGame.", name);
  }
  return {
    name,
    rulesVersion: 0,
    ticksPerSecond: 20,
    roles: { agent: { nodes } },
    measures: {},
    reward: {},
    levels: {},
    start,
  };
}

/** The game that a module exports. */
export function gameIn(exports: { readonly default?: unknown }, code: GameCode): Game {
  const game = (Array.isArray(exports.default) ? gameOfNodes(code.file, exports.default) : exports.default) as Game;
  const problems = declarationProblems(game);
  if (problems.length > 0)
    throw new InputError(problems.map((message) => ({ severity: "error", message, file: code.file })));
  return { ...game, code };
}
