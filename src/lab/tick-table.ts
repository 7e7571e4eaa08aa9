import { expandBot } from "../game/bot.ts";
import { ownAgentsIn, type Replay } from "../game/replay.ts";
import { type Cell, csvLines, rounded } from "../run/csv.ts";
import { descendants, nameOf } from "../tree/document.ts";
import { LETTERS } from "../tree/status.ts";

/** A row for each tick: the world as the tree saw it, and what the tree then did. The last row is the end, when no tree is ticked. */
export function ticksCsv(replay: Replay): string {
  const { bot, frames, measures, treeTicks } = replay;
  const { ticksPerSecond, view } = bot.game;
  const nodes = descendants(expandBot(bot));
  // Of a seat's several agents, it follows the first that was ticked.
  const ids = ownAgentsIn(replay);
  const ticks = frames.map((_, tick) => ids.map((id) => treeTicks[tick]?.get(id)).find(Boolean));
  const keys = [...new Set(ticks.flatMap((one) => one?.blackboard.map(([key]) => key) ?? []))];
  const figuresAt = (tick: number): object => ({ ...measures[tick], ...view?.columns?.(frames[tick]) });
  const asCell = (value: unknown): Cell =>
    typeof value === "number" ? rounded(value) : value === undefined ? value : String(value as string);

  const rows = ticks.map((one, tick) => {
    const statuses = [...(one?.statuses ?? [])];
    const leaves = [...statuses, ...(one?.halted ?? []).map((index) => [index, "halted"] as const)].flatMap(
      ([index, status]) => {
        const node = nodes[index]!;
        if (node.children.length > 0) return [];
        return status === "halted"
          ? `halt:${nameOf(node)}`
          : `${nameOf(node)}:${status === "error" ? status : LETTERS[status]}`;
      },
    );
    const subtrees = statuses.flatMap(([index, status]) =>
      nodes[index]!.subtree && /success|running/.test(status) ? nodes[index]!.type : [],
    );
    const blackboard = new Map(one?.blackboard);
    return [
      tick,
      tick / ticksPerSecond,
      ...Object.values(figuresAt(tick)).map(asCell),
      one?.statuses.get(0),
      leaves.join(" "),
      subtrees.join(" "),
      ...keys.map((key) => asCell(blackboard.get(key))),
    ];
  });
  return csvLines([
    [
      "tick",
      "seconds",
      ...Object.keys(figuresAt(0)),
      "result",
      "leaves",
      "subtrees",
      ...keys.map((key) => `blackboard_${key}`),
    ],
    ...rows,
  ]);
}
