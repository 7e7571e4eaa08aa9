import { figure, listed } from "../../../base/wording.ts";
import type { Acts, Beam } from "../enemy/acts.ts";
import { distance } from "../geometry.ts";
import { TICKS_PER_SECOND, TRAP_SECONDS } from "../rules.ts";
import { rangesIn, statesOf } from "./draw-enemy.ts";
import { dealtLevelOf, type EnemyView, type Frame, type ShooterReplay } from "./frame.ts";

const MAX_DISTANCES = 5;
/** A signal longer ago than this has little to do with a hit. */
const SIGNAL_TICKS = 5 * TICKS_PER_SECOND;

/** What dealt the last blow, and how things stood then. */
export function describeLastBlow(replay: ShooterReplay): string[] {
  const { events, frames } = replay;
  const { amount, tick, what } = events.findLast(({ type }) => type === "damage")!;
  const level = dealtLevelOf(replay);
  const [before, after] = [frames[tick - 1]!, frames[tick]!];
  const player = distance(before.player, after.player) > 0 ? "moving" : "standing still";
  const strikerIn = ({ enemies }: Frame): EnemyView | undefined =>
    enemies.findLast(({ acts, post }) => level.enemies[post]!.kind.name === what && strikeIn(acts));
  const striker = strikerIn(after);
  const scale =
    level.enemyDamageScale === 1 ? [] : [`This level multiplies enemies' damage by ${level.enemyDamageScale}.`];
  const isTrap = what === "trap" && !level.enemies.some(({ kind }) => kind.name === what);
  if (isTrap)
    return [`The last ${amount} damage came from a trap, which sprang ${TRAP_SECONDS} s after it stepped on it.`];
  if (!striker)
    return [`The last ${amount} damage came from a bullet that ${what} fired, while the bot was ${player}.`, ...scale];

  // An enemy strikes before it moves, so from where the frame before has it.
  const distances = frames.flatMap((frame, index) => {
    const one = strikerIn(frame);
    const from = one && (frames[index - 1]!.enemies.find(({ post }) => post === one.post) ?? one);
    return one ? distance(from!, strikeIn(one.acts)!.to).toFixed(2) : [];
  });
  const earlier = [...new Set(distances.slice(0, -1))]
    .filter((tiles) => tiles !== distances.at(-1))
    .slice(-MAX_DISTANCES);
  const ranges = rangesIn(
    frames.flatMap(({ enemies }) => enemies.find(({ post }) => post === striker.post)?.acts ?? []),
  );
  const states = statesOf(replay, tick, striker.post);
  return [
    `The last ${amount} damage came from ${what}${states.length > 0 ? ` (${states.join(", ")})` : ""}, which struck with no bullet from ${distances.at(-1)} tiles away${sinceSignal(replay, tick, striker.post)}.`,
    ...(earlier.length > 0 ? [`Earlier strikes came from ${listed(earlier)} tiles.`] : []),
    ...(ranges.length > 0
      ? [`That enemy had checked whether the bot was within ${listed(ranges.map(String))} tiles.`]
      : []),
    ...scale,
  ];
}

function strikeIn(acts: Acts | undefined): Beam | undefined {
  return acts?.beams.find(({ kind }) => kind === "strike");
}

function sinceSignal({ frames }: ShooterReplay, tick: number, post: number): string {
  const ticks = frames
    .slice(Math.max(0, tick - SIGNAL_TICKS), tick + 1)
    .toReversed()
    .findIndex(({ enemies }) => enemies.some((enemy) => enemy.post === post && enemy.signalling));
  if (ticks < 0) return "";
  if (ticks <= 1) return ticks === 0 ? ", during its signal" : ", as its signal ended";
  return `, ${figure((ticks - 1) / TICKS_PER_SECOND, 2)} s after its signal ended`;
}
