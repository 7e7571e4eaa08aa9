import { rangesIn } from "./draw-enemy.ts";
import { dealtLevelOf, rememberedPlaces, type ShooterReplay } from "./frame.ts";

/** A word on each kind of thing that this episode draws. */
export function legendOf(replay: ShooterReplay): string[] {
  const level = dealtLevelOf(replay);
  const views = replay.frames.flatMap(({ enemies }) => enemies);
  const acts = views.flatMap((view) => view.acts ?? []);
  const beams = new Set(acts.flatMap((one) => one.beams.map(({ kind }) => kind)));
  const entries = {
    "dashed line: its aim": replay.frames.some(({ aim }) => aim),
    "four corners: what it heads for or avoids": replay.frames.some(({ goal }) => goal),
    "⌖: a place that it remembers": replay.treeTicks.some((_, tick) => rememberedPlaces(replay, tick).length > 0),
    "red beam: an attack with no bullet": beams.has("strike"),
    "green beam: healing": beams.has("heal"),
    "purple beam: a summons": beams.has("summon"),
    "orange circle: an enemy is checking whether the bot is inside": rangesIn(acts).length > 0,
    "red disc: the reach of a coming attack": acts.some(({ windUp }) => windUp),
    "yellow glow: a signal": views.some(({ signalling }) => signalling),
    "blue hexagon: a shield": views.some(({ shielded }) => shielded),
    "grey rim: armour": level.enemies.some(({ kind }) => kind.armour),
    "brown or coloured block: a shut door": level.doors.length > 0,
    "dark blue: a hole, which only bullets and fliers cross": level.terrain.includes("~"),
    "spikes: a trap": level.traps.length > 0,
    "white circle: how far it sees": level.sight !== undefined,
    "dark: not seen yet": level.sight !== undefined,
  };
  return Object.entries(entries).flatMap(([words, isDrawn]) => (isDrawn ? words : []));
}
