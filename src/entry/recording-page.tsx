// The entry point of a page that shows what a game's `Recorder` saved.
import "../studio/editor/no-eval.ts";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { describeRecording, readRecording } from "../language/read-recording.ts";
import { unpack } from "../studio/payload.ts";
import { usePlayback } from "../studio/viewer/playback.ts";
import { RecordedTicks } from "../studio/viewer/recorded-ticks.ts";
import { spellingIn } from "../studio/viewer/spelling.ts";
import { Transport } from "../studio/viewer/transport.tsx";
import { TreePane } from "../studio/viewer/tree-pane.tsx";
import type { ExpandedNode } from "../tree/expand.ts";

/** How many changes are listed at once, and how many marks the timeline has room for. */
const [LISTED, MARKS] = [13, 200];

const { data } = unpack<{ name: string; recording: unknown }>();
const recording = { ...readRecording(data.recording, data.name), name: data.name };
const { document: written, root, vocabulary } = recording.tree;
const tree = { roots: [root], vocabulary, spell: spellingIn(written!) };
const ticks = new RecordedTicks(recording);
const { changes, times } = ticks;
const lastTick = times.length - 1;
const seconds = times[lastTick]! - times[0]!;
const marked = [
  ...new Map(changes.toReversed().map((one) => [Math.floor((MARKS * one.tick) / lastTick), one])).values(),
];

function RecordingPage(): JSX.Element {
  const playback = usePlayback(recording, lastTick, seconds > 0 ? lastTick / seconds : 20);
  const [chosen, onChoose] = useState<ExpandedNode>();
  const tick = Math.floor(playback.time);
  const current = changes.findLastIndex((one) => one.tick <= tick);
  const first = Math.max(0, Math.min(current - (LISTED >> 1), changes.length - LISTED));
  const marks = marked.map((one) => (
    <span
      class="good"
      style={{ left: `${(100 * one.tick) / (lastTick || 1)}%` }}
      data-sign="|"
      title={one.doing}
      onClick={() => playback.seek(one.tick)}
    />
  ));
  return (
    <>
      <header class="bar">
        <span class="brand">btlab</span>
        <h1>{describeRecording(recording)}</h1>
      </header>
      <main class="panes recording">
        <section class="pane" aria-label="Time">
          <Transport
            playback={playback}
            clock={{ seconds: times[tick]!, tick: recording.parts[0]!.firstTick + tick }}
            marks={
              <div class="marks" aria-hidden="true">
                {marks}
              </div>
            }
          />
          <ol class="changes" aria-label="What it did">
            {changes.slice(first, first + LISTED).map((one, place) => (
              <li>
                <button aria-current={first + place === current} onClick={() => playback.seek(one.tick)}>
                  <span class="quiet">{times[one.tick]!.toFixed(2)} s</span> {one.doing}
                  {one.isAfterBreak && <span class="quiet">, after an interruption</span>}
                </button>
              </li>
            ))}
          </ol>
        </section>
        <TreePane
          tree={{ ...tree, chosen, onChoose }}
          playback={playback}
          tickCount={times.length}
          statusesAt={ticks.statusesAt}
          treeTick={ticks.at(tick)}
          hasErrors={ticks.hasErrors}
          startsFollowing
        />
      </main>
    </>
  );
}

render(<RecordingPage />, document.getElementById("app")!);
