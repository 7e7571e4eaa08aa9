import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { digest } from "../../base/digest.ts";
import { briefOf } from "../../game/level.ts";
import type { Replay } from "../../game/replay.ts";
import { isNpcSeat } from "../../game/role.ts";
import type { Scene } from "../../game/view.ts";
import { Legend, Marks } from "./marks.tsx";
import type { Playback } from "./playback.ts";
import { useShortcuts } from "./shortcuts.ts";
import { Gauges, Stage } from "./stage.tsx";
import { Transport } from "./transport.tsx";

const END_SECONDS = 5;

interface GamePaneProps {
  readonly replay: Replay;
  readonly playback: Playback;
  /** How it ends, and why. */
  readonly ending: readonly string[];
  /** The id of the agent whose tree is on show. */
  readonly chosen?: number;
  readonly onChoose?: (index: number | undefined) => void;
  /** Goes under the timeline. */
  readonly children?: ComponentChildren;
}

/** The level, and the controls that move through time. */
export function GamePane({
  replay,
  playback,
  ending,
  chosen,
  onChoose = () => {},
  children,
}: GamePaneProps): JSX.Element {
  const { ticksPerSecond, view } = replay.bot.game;
  const controls = Object.entries(view?.settings ?? {});
  const [settings, setSettings] = useState<Scene["settings"]>(() =>
    Object.fromEntries(controls.map(([label, control]) => [label, "choices" in control && control.choices[0]!])),
  );
  // On a phone, the whole explanation would push the tree off the screen.
  const [isWide] = useState(() => matchMedia("(min-width: 901px)").matches);
  const [isLarge, setIsLarge] = useState(false);
  // A level's task is set for those who play it, and not for its own enemies.
  const brief = isNpcSeat(replay.bot.game, replay.seat) ? [] : briefOf(replay.level);
  const stateHash = useMemo(() => digest([replay.row.reward, replay.frames.at(-1)]), [replay]);
  const tick = Math.floor(playback.time);
  const frame = replay.frames[tick];
  const change = (label: string, value: string | boolean): void => setSettings({ ...settings, [label]: value });
  const showEnd = (): void => playback.seek(playback.lastTick - END_SECONDS * ticksPerSecond, 1);

  useShortcuts({
    l: showEnd,
    ...Object.fromEntries(
      controls.flatMap(([label, control]) =>
        "key" in control ? [[control.key.toLowerCase(), () => change(label, !settings[label])]] : [],
      ),
    ),
  });

  return (
    <section class="pane game" aria-label="Game">
      {brief.length > 0 && <Told class="brief" lines={brief} isOpen={isWide} />}
      <div class={`ending ${replay.row.win ? "win" : ""}`} data-state-hash={stateHash}>
        <Told lines={ending} isOpen={isWide} />
        <button title={`Play the last ${END_SECONDS} seconds (L)`} onClick={showEnd}>
          See the end
        </button>
      </div>
      <Gauges gauges={replay.gauges[tick]!} />
      <div class={isLarge ? "stage large" : "stage"}>
        {view && frame !== undefined && (
          <Stage view={view} scene={{ replay, frame, time: playback.time, settings, chosen }} onChoose={onChoose} />
        )}
        <button class="enlarge" onClick={() => setIsLarge(!isLarge)}>
          {isLarge ? "Shrink" : "Enlarge"}
        </button>
      </div>
      <Transport playback={playback} marks={<Marks replay={replay} onSeek={(when) => playback.seek(when)} />}>
        {controls.map(([label, control]) =>
          "key" in control ? (
            <button
              aria-pressed={settings[label] === true}
              title={`${label} (${control.key.toUpperCase()})`}
              onClick={() => change(label, !settings[label])}
            >
              {label}
            </button>
          ) : (
            <select aria-label={label} onChange={({ currentTarget }) => change(label, currentTarget.value)}>
              {control.choices.map((name) => (
                <option>{name}</option>
              ))}
            </select>
          ),
        )}
      </Transport>
      <details class="key" open={isWide}>
        <summary hidden={isWide}>Legend</summary>
        <Legend replay={replay} />
      </details>
      {children}
    </section>
  );
}

/** A first line, and the rest folded under it. */
function Told(props: {
  readonly lines: readonly string[];
  readonly isOpen: boolean;
  readonly class?: string;
}): JSX.Element {
  const [first, ...rest] = props.lines;
  return rest.length > 0 ? (
    <details class={props.class} open={props.isOpen}>
      <summary>{first}</summary>
      <p tabIndex={0}>{rest.join(" ")}</p>
    </details>
  ) : (
    <p class={props.class}>{first}</p>
  );
}
