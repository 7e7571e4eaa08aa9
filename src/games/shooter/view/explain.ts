import { figure, listed, percent, plural } from "../../../base/wording.ts";
import { expandBot, vocabularyOf } from "../../../game/bot.ts";
import { THE_BOT } from "../../../game/replay.ts";
import { descendants } from "../../../tree/document.ts";
import { Atlas } from "../map/atlas.ts";
import { TICKS_PER_SECOND } from "../rules.ts";
import { NEVER } from "../world/sight.ts";
import { dealtLevelOf, type Frame, type ShooterReplay } from "./frame.ts";

const STALL_SECONDS = 10;
const MAX_NAMED = 5;

/** A few lines on why an episode ended as it did. */
export function explainEnding(replay: ShooterReplay): string[] {
  const { detail, health, items, items_total, outcome, seconds } = replay.row;
  if (outcome === "timeout")
    return [`${detail}.`, ...describeStall(replay), ...describeSight(replay), ...describeHits(replay)];
  const ending =
    outcome === "win"
      ? `won in ${seconds} s, with ${health} health and ${items} of ${items_total} items`
      : `${detail}, after ${seconds} s`;
  return [`${ending}.`, ...describeDamage(replay), ...describeHits(replay)];
}

function describeDamage({ events, frames }: ShooterReplay): string[] {
  const bySource = new Map<string, number>();
  for (const { type, what, amount } of events)
    if (type === "damage") bySource.set(what, (bySource.get(what) ?? 0) + amount!);
  const sources = [...bySource].toSorted(([, a], [, b]) => b - a).map(([source, amount]) => `${source} ${amount}`);
  return [
    sources.length > 0 ? `Damage taken: ${sources.join(", ")}.` : "It took no damage.",
    ...describeArms(frames.at(-1)!),
  ];
}

function describeArms({ gun }: Frame): string[] {
  return !gun ? ["It had no gun."] : gun.magazine + gun.reserve === 0 ? [`Its ${gun.name} was out of ammo.`] : [];
}

function describeHits({ frames, row }: ShooterReplay): string[] {
  const { bluntedHits } = frames.at(-1)!;
  return bluntedHits > 0 ? [`Armour or a shield weakened ${bluntedHits} of its ${plural(row["hits"]!, "hit")}.`] : [];
}

function describeSight(replay: ShooterReplay): string[] {
  const { seenAt } = replay.frames[0]!.scenery;
  if (!seenAt) return [];
  const { exit, terrain } = dealtLevelOf(replay);
  const { grid } = Atlas.of(terrain);
  const floor = seenAt.filter((_, tile) => grid.flags[tile] === 0);
  const share = percent(floor.filter((tick) => tick !== NEVER).length / floor.length);
  return [
    `It had seen ${share} of the floor, ${seenAt[grid.tileAt(exit.x, exit.y)] === NEVER ? "but not" : "and"} the exit.`,
  ];
}

function describeStall({ bot, frames, level, treeTicks }: ShooterReplay): string[] {
  const recent = frames.slice(-STALL_SECONDS * TICKS_PER_SECOND - 1, -1);
  const extent = (axis: "x" | "y"): number =>
    Math.max(...recent.map(({ player }) => player[axis])) - Math.min(...recent.map(({ player }) => player[axis]));
  const span = Math.max(extent("x"), extent("y"));
  const vocabulary = vocabularyOf(bot);
  const acting = descendants(expandBot(bot))
    .filter(({ subtree, type }) => !subtree && vocabulary.get(type).kind === "action")
    .map((node) => ({
      node,
      ticks: treeTicks
        .slice(-recent.length)
        .filter((trees) => ["success", "running"].includes(trees.get(THE_BOT)?.statuses.get(node.index) ?? "")).length,
    }))
    .filter(({ ticks }) => ticks > 0)
    .toSorted((a, b) => b.ticks - a.ticks)
    .slice(0, MAX_NAMED)
    .map(
      ({ node, ticks }) =>
        `${node.type}${node.at ? ` on line ${node.at.line}` : ""} (${percent(ticks / recent.length)} of ticks)`,
    );
  const { player, scenery } = frames.at(-1)!;
  const { objective } = level.rooms[player.room]!;
  return [
    `In the last ${figure(recent.length / TICKS_PER_SECOND)} s it ${span < 0.05 ? "stood still" : `stayed within ${figure(span)} tiles`}.`,
    acting.length > 0 ? `It was cycling through ${listed(acting)}.` : "Every action that it tried failed.",
    ...(objective && scenery.shutDoors.includes(true) ? [`That room's objective is: ${objective}.`] : []),
    ...describeArms(frames.at(-1)!),
  ];
}
