import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { plural } from "../../base/wording.ts";
import type { Replay } from "../../game/replay.ts";

/** Events of one type that fall in the same one of this many parts of the timeline share a mark. */
const PARTS = 200;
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
  function seek({ target }: MouseEvent): void {
    const tick = (target as HTMLElement).dataset["tick"];
    if (tick) onSeek(Number(tick));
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
    ...(row.win ? [] : [mark(lastTick, "loss", LOSS_SIGN, "The game is lost")]),
  ];
}

export function Legend({ replay }: { readonly replay: Replay }): JSX.Element {
  const { legend = [], marks = {} } = replay.bot.game.view ?? {};
  return (
    <p class="legend">
      {Object.entries(marks).map(([type, { label = type, sign, tone }]) => (
        <span class={tone}>
          {sign} {label}
        </span>
      ))}
      {!replay.row.win && <span class="loss">{LOSS_SIGN} the loss</span>}
      {legend.map((entry) => (
        <span>{entry}</span>
      ))}
    </p>
  );
}
