import { figure, listed, listSome, percent, plural } from "../../../base/wording.ts";
import { expandBot, vocabularyOf } from "../../../game/bot.ts";
import { PLAYER_ID } from "../../../game/episode.ts";
import { descendants } from "../../../tree/document.ts";
import { distance } from "../geometry.ts";
import { gunsIn } from "../level.ts";
import { Atlas } from "../map/atlas.ts";
import { TICKS_PER_SECOND } from "../rules.ts";
import { NEVER } from "../world/sight.ts";
import { dealtLevelOf, type ShooterReplay } from "./frame.ts";
import { describeObstacle } from "./obstacle.ts";

const RECENT_TICKS = 10 * TICKS_PER_SECOND;
const MAX_NAMED = 5;

/** A few lines on why an episode ended as it did. */
export function explainEnding(replay: ShooterReplay): string[] {
  const { detail, health, items, items_total, outcome, seconds } = replay.row;
  if (outcome === "timeout")
    return [
      `${detail}.`,
      describeObstacle(dealtLevelOf(replay), replay.frames.at(-1)!),
      describeMovement(replay),
      describeActions(replay),
      ...describeArms(replay),
      ...describeSight(replay),
      ...describeHits(replay),
    ];
  const ending =
    outcome === "win"
      ? `won in ${seconds} s, with ${health} health and ${items} of ${items_total} items`
      : `${detail}, after ${seconds} s`;
  return [`${ending}.`, ...describeDamage(replay), ...describeHits(replay)];
}

function describeDamage(replay: ShooterReplay): string[] {
  const bySource = new Map<string, number>();
  for (const { type, what, amount } of replay.events)
    if (type === "damage") bySource.set(what, (bySource.get(what) ?? 0) + amount!);
  const sources = [...bySource].toSorted(([, a], [, b]) => b - a).map(([source, amount]) => `${source} ${amount}`);
  return [sources.length > 0 ? `Damage taken: ${sources.join(", ")}.` : "It took no damage.", ...describeArms(replay)];
}

function describeArms({ frames, level, row }: ShooterReplay): string[] {
  const { gun } = frames.at(-1)!;
  if (!gun) return gunsIn([level]).length > 0 ? ["It had no gun."] : [];
  if (gun.magazine + gun.reserve === 0) return [`Its ${gun.name} was out of ammo.`];
  return row["shots"] === 0 && !row.win && level.enemies.length > 0 ? ["It had a gun, but never fired it."] : [];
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

function describeMovement({ frames }: ShooterReplay): string {
  const { lastProgressTick } = frames.at(-1)!;
  if (lastProgressTick > 0 && frames.length - lastProgressTick <= RECENT_TICKS)
    return "It was still making progress, so it may only be too slow.";
  const path = frames.slice(-RECENT_TICKS - 1).map(({ player }) => player);
  const walked = path.reduce((sum, point, index) => sum + distance(point, path[index - 1] ?? point), 0);
  const furthest = Math.max(...path.map((point) => distance(point, path[0]!)));
  const what =
    walked < 0.05
      ? "stood still"
      : furthest > walked / 2
        ? `was on its way, and covered ${figure(walked)} tiles`
        : `went to and fro within ${figure(furthest)} tiles of one spot`;
  return `In the last ${figure((path.length - 1) / TICKS_PER_SECOND)} s it ${what}.`;
}

function describeActions({ bot, treeTicks }: ShooterReplay): string {
  const recent = treeTicks.slice(-RECENT_TICKS).flatMap((trees) => trees.get(PLAYER_ID)?.statuses ?? []);
  const vocabulary = vocabularyOf(bot);
  const actions = descendants(expandBot(bot)).filter(
    ({ subtree, type }) => !subtree && vocabulary.get(type).kind === "action",
  );
  const acting = actions
    .map((node) => ({ node, ticks: recent.filter((one) => /success|running/.test(one.get(node.index) ?? "")).length }))
    .filter(({ ticks }) => ticks > 0)
    .toSorted((a, b) => b.ticks - a.ticks)
    .slice(0, MAX_NAMED)
    .map(
      ({ node, ticks }) =>
        `${node.type}${node.at ? ` on line ${node.at.line}` : ""} (${percent(ticks / recent.length)} of ticks)`,
    );
  if (acting.length > 0) return `At the end it was acting on ${listed(acting)}.`;
  const tried = new Set(actions.flatMap(({ index, type }) => (recent.some((one) => one.has(index)) ? type : [])));
  return tried.size > 0
    ? `At the end, every action that it tried failed: ${listSome([...tried], MAX_NAMED)}.`
    : "At the end, its tree reached no action.";
}
