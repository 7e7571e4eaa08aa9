import type { Linted } from "../../../analysis/lint.ts";
import { matchName, unknownName } from "../../../base/wording.ts";
import type { Source } from "../../../language/source.ts";
import type { ExpandedNode } from "../../../tree/expand.ts";
import type { Gun } from "../level.ts";

/** `guns` are those that the bot may meet. */
export function lintPlayer(
  source: Source,
  { nodes, overruled, tickable, vocabulary }: Linted,
  guns: readonly Gun[],
): void {
  for (const { at, type } of overruled) {
    const mend = "Only a tick's last order counts, so end the tick here or remove one of them.";
    source.warn(
      at,
      `${type} never moves the player: a later node always gives another order in the same tick. ${mend}`,
    );
  }
  const mayExit = ({ id, type, subtree }: ExpandedNode): boolean =>
    !subtree && tickable.has(id) && (type === "MoveToExit" || vocabulary.get(type).custom === true);
  if (!nodes.some(mayExit)) {
    source.warn(
      source.keyAt(["tree"]),
      "this bot has no way to reach the exit, so it cannot win. Add a MoveToExit that can be ticked.",
    );
  }
  const names = guns.map(({ name }) => name);
  for (const { at, options } of nodes) {
    const { gun } = options;
    if (typeof gun === "string" && !matchName(gun, names)) source.warn(at, unknownName("gun", gun, names));
  }
}
