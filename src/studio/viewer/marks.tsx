import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { plural } from "../../base/wording.ts";
import type { Replay } from "../../game/replay.ts";

/** Events of one type that fall in the same one of this many parts of the timeline share a mark. */
const PARTS = 200;
const REACH_PIXELS = 28;
const LOSS_SIGN = "✖";

/** What happened when, above the timeline. A click goes there. */
export function Marks({
  replay,
  onSeek,
}: {
  readonly replay: Replay;
  readonly onSeek: (tick: number) => void;
}): JSX.Element {
  const marks = useMemo(() => marksOf(replay), [replay]);
  /** A mark is smaller than a finger, so the nearest one is taken. */
  function seek({ clientX, clientY, currentTarget }: MouseEvent): void {
    const [nearest] = Array.from((currentTarget as Element).querySelectorAll("span"), (mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return { mark, pixels: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
    }).toSorted((a, b) => a.pixels - b.pixels);
    if (nearest && nearest.pixels < REACH_PIXELS) onSeek(Number(nearest.mark.dataset["tick"]));
  }
  return (
    <div class="marks" aria-hidden="true" onClick={seek}>
      {marks}
    </div>
  );
}

function marksOf({ bot, events, frames, row }: Replay): JSX.Element[] {
  const lastTick = frames.length - 1;
  const kinds = bot.game.view?.marks ?? {};
  const groups = new Map<string, { first: Replay["events"][number]; count: number }>();
  for (const event of events.filter(({ type }) => kinds[type])) {
    const part = `${event.type} ${Math.floor((PARTS * event.tick) / lastTick)}`;
    groups.set(part, { first: groups.get(part)?.first ?? event, count: (groups.get(part)?.count ?? 0) + 1 });
  }
  const mark = (tick: number, tone: string, sign: string, title: string): JSX.Element => (
    <span
      class={tone}
      style={{ left: `${(100 * tick) / lastTick}%` }}
      data-tick={tick}
      data-sign={sign}
      title={title}
    />
  );
  return [
    ...[...groups.values()].map(({ count, first: { amount, tick, type, what } }) => {
      const more = count > 1 ? `, and ${plural(count - 1, "more", "more")}` : "";
      return mark(tick, kinds[type]!.tone, kinds[type]!.sign, `${type}: ${what}${amount ? ` ${amount}` : ""}${more}`);
    }),
    ...(row.win ? [] : [mark(lastTick, "loss", LOSS_SIGN, "It ends without a win")]),
  ];
}

export function Legend({ replay }: { readonly replay: Replay }): JSX.Element {
  const { legend = [], marks = {} } = replay.bot.game.view ?? {};
  const entries = useMemo(() => (typeof legend === "function" ? legend(replay) : legend), [replay]);
  return (
    <p class="legend">
      {Object.entries(marks).map(([type, { label = type, sign, tone }]) => (
        <span class={tone}>
          {sign} {label}
        </span>
      ))}
      {!replay.row.win && <span class="loss">{LOSS_SIGN} the end, without a win</span>}
      {entries.map((entry) => (
        <span>{entry}</span>
      ))}
    </p>
  );
}
