import { nameKey } from "../base/name-key.ts";
import { quote } from "../base/wording.ts";
import type { Bot, Script } from "../game/bot.ts";
import { statusFrom } from "../game/own-leaves.ts";
import { readBot } from "../game/read-bot.ts";
import { describeTreeOf, type Role, roleOf } from "../game/role.ts";
import type { LeafRunner } from "../game/script-runner.ts";
import { Source } from "../language/source.ts";
import { type BuiltNode, type Child, nodeOf } from "../tree/builder.ts";
import { isLeaf } from "../tree/definition.ts";
import type { BotDefinition } from "./guest/builder.ts";
import { describeTree } from "./guest/describe.ts";
import { leafTicker } from "./guest/run-leaves.ts";

/** Reads the data that the builders made, with the leaves that the bot's own code defines. */
export function readWithLeaves(role: Role, source: Source, script: Script): Bot {
  // With no leaves of its own, a bot is only a tree, and its code has nothing more to do.
  if (script.leaves.length === 0) return readBot(role, source);
  if (!role.sandbox)
    source.fail(
      undefined,
      `${role.game.name} does not let ${describeTreeOf(role)} have leaves of its own. Use the game's leaves.`,
    );
  const keys = new Set(
    role.vocabulary.definitions.flatMap((definition) => (isLeaf(definition) ? [] : nameKey(definition.name))),
  );
  for (const { name, where } of script.leaves) {
    if (keys.has(nameKey(name))) source.error(undefined, `${where}: the name ${quote(name)} is taken. Choose another.`);
    keys.add(nameKey(name));
  }
  source.check();
  return readBot(role, source, script);
}

/** A bot from a tree that this program made with the builders. Its own leaves are the program's, and run unsandboxed. */
export function builtBot(given: Role, built: BotDefinition | Child<never>): Bot {
  const role = withNodesOf("tree" in built ? built.tree : built, given);
  const { description, ownLeaves } = describeTree(built);
  const leaves = description.leaves.map(({ name, kind }) => ({ name, kind, where: "this program" }));
  let tick: ReturnType<typeof leafTicker>;
  const runHere: LeafRunner = {
    start: (host) => void (tick = leafTicker(role.sandbox!, host)),
    tick: (leaf, now) => statusFrom(tick(ownLeaves[leaf]!, now), leaves[leaf]!),
    halt: (leaf) => ownLeaves[leaf]!.halt?.(),
  };
  const portable = ownLeaves.map(({ run }) => String(run)).join("\n");
  return readWithLeaves(role, new Source("bot", description.data), { code: "", lines: [], portable, leaves, runHere });
}

/** The role, with any nodes that the tree has from "btlab/tree" and the game lacks. No other thread can have those. */
function withNodesOf(root: Child<never>, role: Role): Role {
  const below = (node: BuiltNode<never>): BuiltNode<never>[] => [
    node,
    ...[node.subtree ?? [], node.children].flat().map(nodeOf).flatMap(below),
  ];
  const known = role.vocabulary.definitions;
  const added = below(nodeOf(root)).flatMap(({ definition }) =>
    definition && !known.includes(definition) ? { definition, serial: 0 } : [],
  );
  if (added.length === 0) return role;
  const { game, name, nodes } = role;
  const roles = { ...game.roles, [name]: { ...game.roles[name], nodes: [...nodes, ...added] } };
  return roleOf({ ...game, name: `${game.name} with this program's nodes`, roles, code: undefined }, name);
}
