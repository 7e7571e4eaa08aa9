import { groupBy } from "../../../base/group-by.ts";
import { figure, listed, listSome, percent, plural } from "../../../base/wording.ts";
import { expandBot, vocabularyOf } from "../../../game/bot.ts";
import { PLAYER_ID } from "../../../game/episode.ts";
import { descendants } from "../../../tree/document.ts";
import { distance } from "../geometry.ts";
import { gunsIn } from "../level.ts";
import { Atlas } from "../map/atlas.ts";
import { TICKS_PER_SECOND } from "../rules.ts";
import { NEVER } from "../world/sight.ts";
import { describeLastBlow } from "./explain-death.ts";
import { dealtLevelOf, type ShooterReplay } from "./frame.ts";
import { describeObstacle } from "./obstacle.ts";

const RECENT_TICKS = 10 * TICKS_PER_SECOND;
const DYING_TICKS = 3 * TICKS_PER_SECOND;
const MAX_NAMED = 5;
const MAX_FAILED = 12;

/** A few lines on why an episode ended as it did. */
export function explainEnding(replay: ShooterReplay): string[] {
  const { detail, health, items, items_total, outcome, seconds } = replay.row;
  if (outcome === "timeout")
    return [
      `${detail}.`,
      describeObstacle(dealtLevelOf(replay), replay.frames.at(-1)!),
      describeMovement(replay),
      describeActions(replay, RECENT_TICKS),
      ...describeArms(replay),
      ...describeHealers(replay),
      ...describeSight(replay),
      ...describeHits(replay),
    ];
  if (outcome === "win")
    return [`won in ${seconds} s, with ${health} health and ${items} of ${items_total} items.`, describeDamage(replay)];
  return [
    `${detail}, after ${seconds} s.`,
    ...describeLastBlow(replay),
    describeActions(replay, DYING_TICKS),
    describeDamage(replay),
    ...describeHearts(replay),
    ...describeHealers(replay),
    ...describeArms(replay),
    ...describeHits(replay),
  ];
}

function describeDamage(replay: ShooterReplay): string {
  const bySource = new Map<string, number>();
  for (const { type, what, amount } of replay.events)
    if (type === "damage") bySource.set(what, (bySource.get(what) ?? 0) + amount!);
  const sources = [...bySource].toSorted(([, a], [, b]) => b - a).map(([source, amount]) => `${source} ${amount}`);
  return sources.length > 0 ? `Damage taken: ${sources.join(", ")}.` : "It took no damage.";
}

function describeHearts(replay: ShooterReplay): string[] {
  const { frames } = replay;
  const hearts = dealtLevelOf(replay).pickups.flatMap(({ kind }, index) => (kind === "health" ? index : []));
  const healths = frames.flatMap(({ player, scenery }, tick) =>
    hearts
      .filter((index) => !scenery.takenPickups[index] && frames[tick + 1]?.scenery.takenPickups[index])
      .map(() => String(player.health)),
  );
  return healths.length > 0
    ? [`It took ${plural(healths.length, "heart")}, at ${listSome(healths, MAX_NAMED)} health.`]
    : [];
}

function describeHealers(replay: ShooterReplay): string[] {
  const { enemies } = dealtLevelOf(replay);
  const healers = replay.frames
    .flatMap((frame) => frame.enemies)
    .flatMap(({ acts, post }) => (acts?.beams.some(({ kind }) => kind === "heal") ? enemies[post]!.kind.name : []));
  return healers.length > 0
    ? [`Enemies were healed ${plural(healers.length, "time")}, by ${listed([...new Set(healers)])}.`]
    : [];
}

/** Where no enemy has to be defeated, to hold fire may be right. */
function describeArms({ frames, level, row }: ShooterReplay): string[] {
  const { bossesLeft, gun, objectiveLeft, player } = frames.at(-1)!;
  const { objective } = level.rooms[player.room]!;
  if (bossesLeft === 0 && !(objective === "enemies" && objectiveLeft > 0)) return [];
  if (!gun) return gunsIn([level]).length > 0 ? ["It had no gun."] : [];
  if (gun.magazine + gun.reserve === 0) return [`Its ${gun.name} was out of ammo.`];
  return row["shots"] === 0 ? ["It had a gun, but never fired it."] : [];
}

function describeHits({ frames, row }: ShooterReplay): string[] {
  const { bluntedHits } = frames.at(-1)!;
  return bluntedHits > 0
    ? [`Armour or a shield blocked all or part of ${bluntedHits} of its ${plural(row["hits"]!, "hit")}.`]
    : [];
}

function describeSight(replay: ShooterReplay): string[] {
  const { seenAt } = replay.frames[0]!.scenery;
  if (!seenAt) return [];
  const { enemies, exit, terrain } = dealtLevelOf(replay);
  const unseen = replay.frames
    .at(-1)!
    .enemies.flatMap(({ health, hidden, post }) => (hidden && health > 0 ? enemies[post]!.kind.name : []));
  const { grid } = Atlas.of(terrain);
  const floor = seenAt.filter((_, tile) => grid.flags[tile] === 0);
  const share = percent(floor.filter((tick) => tick !== NEVER).length / floor.length);
  return [
    `It had seen ${share} of the floor, ${seenAt[grid.tileAt(exit.x, exit.y)] === NEVER ? "but not" : "and"} the exit.`,
    ...(unseen.length > 0 ? [`At the end it could not see ${listed([...new Set(unseen)])}.`] : []),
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

function describeActions({ bot, treeTicks }: ShooterReplay, ticks: number): string {
  const span = treeTicks.slice(-ticks);
  const recent = span.flatMap((trees) => trees.get(PLAYER_ID)?.statuses ?? []);
  const vocabulary = vocabularyOf(bot);
  const actions = groupBy(
    descendants(expandBot(bot)).filter(({ subtree, type }) => !subtree && vocabulary.get(type).kind === "action"),
    ({ id, type }) => (id.split("/")[0] ? `${type} in ${id.split("/")[0]}` : type),
  );
  const acting = Array.from(actions, ([name, nodes]) => ({
    name,
    share:
      recent.filter((one) => nodes.some(({ index }) => /success|running/.test(one.get(index) ?? ""))).length /
      recent.length,
  }))
    .filter(({ share }) => share > 0)
    .toSorted((a, b) => b.share - a.share)
    .slice(0, MAX_NAMED)
    .map(({ name, share }) => `${name} (${percent(share)} of ticks)`);
  const when = `In the last ${figure(span.length / TICKS_PER_SECOND, 2)} s`;
  if (acting.length > 0) return `${when} its tree ran ${listed(acting)}.`;
  const tried = [...actions].filter(([, nodes]) => nodes.some(({ index }) => recent.some((one) => one.has(index))));
  return tried.length > 0
    ? `${when}, every action that it tried failed: ${listSome(
        tried.map(([name]) => name),
        MAX_FAILED,
      )}.`
    : `${when}, its tree reached no action.`;
}
