import type { Linted } from "../../../analysis/lint.ts";
import { matchName, unknownName } from "../../../base/wording.ts";
import type { Source } from "../../../language/source.ts";
import type { ExpandedNode } from "../../../tree/expand.ts";
import { gunsIn, type Level } from "../level.ts";
import { ANY_KIND } from "./enemy-leaves.ts";
import { ACTIVE_GUN } from "./gun-leaves.ts";

type Names = Readonly<Record<"gun" | "kind", readonly string[]>>;

/** The bot may meet the guns and enemies of these levels, and those that are `builtIn`. */
export function lintPlayer(
  source: Source,
  { nodes, overruled, tickable, vocabulary }: Linted,
  levels: readonly Level[],
  builtIn: Names = { gun: [], kind: [] },
): void {
  for (const { at, type } of overruled) {
    const fix = "Only a tick's last order counts, so end the tick here or remove one of them.";
    source.warn(at, `${type} never moves the player: a later node always gives another order in the same tick. ${fix}`);
  }
  const mayExit = ({ id, type, subtree }: ExpandedNode): boolean =>
    !subtree && tickable.has(id) && (type === "MoveToExit" || vocabulary.get(type).custom === true);
  if (!nodes.some(mayExit)) {
    source.warn(
      source.keyAt(["tree"]),
      "this bot has no way to reach the exit, so it cannot win. Add a MoveToExit that can be ticked.",
    );
  }
  const known: Names = {
    gun: [...new Set([...builtIn.gun, ...gunsIn(levels).map(({ name }) => name)])],
    kind: [...new Set([...builtIn.kind, ...levels.flatMap(({ enemies }) => enemies.map(({ kind }) => kind.name))])],
  };
  for (const { at, options } of nodes) {
    for (const [option, what, wildcard] of [
      ["gun", "gun", ACTIVE_GUN],
      ["kind", "enemy", ANY_KIND],
    ] as const) {
      const name = options[option];
      if (typeof name === "string" && !matchName(name, [wildcard, ...known[option]]))
        source.warn(at, unknownName(what, name, known[option]));
    }
  }
}
