import { redo, undo } from "@codemirror/commands";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { GameError } from "../../base/errors.ts";
import { mapValues } from "../../base/map-values.ts";
import { MAX_SEED } from "../../base/seeds.ts";
import { botHash, vocabularyOf } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { replayOf } from "../../game/film.ts";
import { bySeat, Matchup, nameWithSeat, requestFor } from "../../game/matchup.ts";
import { measuredBot } from "../../game/play.ts";
import { recordReplay, type Replay, type ReplayRequest } from "../../game/replay.ts";
import { roleOf } from "../../game/role.ts";
import type { Row } from "../../game/row.ts";
import { isOutsideFields, useShortcuts } from "../viewer/shortcuts.ts";
import { spellingIn } from "../viewer/spelling.ts";
import { focusTree } from "../viewer/tree-view.tsx";
import { Viewer } from "../viewer/viewer.tsx";
import { commandsFor } from "./commands.ts";
import type { Work } from "./draft.ts";
import { DraftStore } from "./draft-store.ts";
import { LocalFile, ServedFile } from "./file-controls.tsx";
import { Scores } from "./scores.tsx";
import type { StudioSettings } from "./settings.ts";
import { useDocument } from "./use-document.ts";
import { useRound } from "./use-round.ts";
import { useTreeEdits } from "./use-tree-edits.ts";
import { Workbench } from "./workbench.tsx";

export function Studio({ game, settings }: { readonly game: Game; readonly settings: StudioSettings }): JSX.Element {
  const { served, workerCode } = settings;
  const [matchups] = useState(() => settings.matchups.map((data) => Matchup.fromData(game, data)));
  const [round, setRound] = useRound(matchups);
  const { matchup, seat, seed } = round;
  const [problem, setProblem] = useState("");
  const [store] = useState(() => new DraftStore(settings));
  const model = useDocument(roleOf(game, settings.role), store.first, matchups);
  const { bot, chosen, diagnostics, nodes, roots, status, view, work } = model;
  const isValid = status === "valid";
  const edits = useTreeEdits(view, isValid ? vocabularyOf(bot) : undefined, setProblem);
  useLayoutEffect(() => setProblem(""), [work]);

  // Typing a comment changes neither the game nor the nodes' numbers, so it does not start the replay again.
  const replay = useMemo(
    () => recordReplayOrFault(requestFor(bot, round)),
    [botHash(bot), bot.name, nodes.map(({ type }) => type).join(), round],
  );
  const warnings = useMemo(
    () => new Map(isValid ? diagnostics.map(({ at, message }) => [`${at?.line}:${at?.column}`, message]) : []),
    [diagnostics, isValid],
  );

  // An option's field shows the text, so undo there is the text's undo. A refused value has only to be dropped.
  const travel = (step: typeof undo) => () => edits.endTyping() && step(view);
  useShortcuts(
    { "Ctrl+z": travel(undo), "Ctrl+Shift+z": travel(redo), "Ctrl+y": travel(redo) },
    (target) => isOutsideFields(target) || target.matches(".option, select"),
  );
  useShortcuts({ Escape: focusTree }, () => !document.querySelector(".drafts:popover-open"));
  // A control that is removed or disabled takes the focus with it.
  useLayoutEffect(() => {
    if (document.activeElement?.matches("body, :disabled")) focusTree();
  }, [work, problem]);

  function finish(): Work {
    edits.endTyping();
    return { fileName: work.fileName, text: view.state.doc.toString() };
  }

  function openAnother(other: Work): void {
    store.startAnother();
    model.open(other);
  }

  const fileProps = {
    store,
    work: { ...work, text: edits.typedText ?? work.text },
    original: { text: settings.text, version: served?.version ?? "" },
    finish,
    onOpen: openAnother,
    onProblem: setProblem,
  };
  return (
    <div class="studio">
      <header class="bar">
        <span class="brand">btlab</span>
        <h1>{work.fileName}</h1>
        <label>
          Level
          <select
            onChange={({ currentTarget }) => setRound({ ...bySeat(matchups)[currentTarget.selectedIndex]!, seed })}
          >
            {bySeat(matchups).map((one) => (
              <option selected={one.matchup === matchup && one.seat === seat}>{nameWithSeat(one)}</option>
            ))}
          </select>
        </label>
        <label>
          Seed
          <input
            type="number"
            min={0}
            max={MAX_SEED}
            value={seed}
            onChange={({ currentTarget }) =>
              currentTarget.reportValidity() && setRound({ ...round, seed: currentTarget.valueAsNumber || 0 })
            }
          />
        </label>
        <span class="spacer" />
        <button title="Ctrl+Z" onClick={() => undo(view)}>
          Undo
        </button>
        <button title="Ctrl+Shift+Z" onClick={() => redo(view)}>
          Redo
        </button>
        {served ? <ServedFile {...fileProps} /> : <LocalFile {...fileProps} />}
        {problem && (
          <div class="notice" role="alert">
            {problem}
            <button onClick={() => setProblem("")}>Close</button>
          </div>
        )}
      </header>
      <main class={`panes ${status}`}>
        {status === "unread" ? (
          <section class="pane unread-note" aria-label="Game">
            This file has errors, so there is no tree to play yet. Click an error to go to its line.
          </section>
        ) : (
          <Viewer
            replay={replay}
            editing={{
              roots,
              chosen,
              warnings,
              spell: spellingIn(bot),
              shortcuts: Object.fromEntries(
                commandsFor(bot, chosen.id).flatMap(({ change, keys }) =>
                  keys.map((key) => [key, () => change && edits.run(change)]),
                ),
              ),
              onChoose: model.choose,
              onDrop: (dragged, target, side) =>
                edits.run((editor) => editor.move(model.writtenFor(dragged).id, model.writtenFor(target).id, side)),
            }}
          >
            {!isValid && (
              <p class="stale-note" role="status">
                The text has errors. The game, the score and the tree are those of its last version without any.
              </p>
            )}
            <Scores bot={bot} round={round} workerCode={workerCode} onChoose={setRound} />
          </Viewer>
        )}
        <Workbench model={model} edits={edits} />
      </main>
    </div>
  );
}

/** A game that throws must not take the editor down with it, so its fault is shown as an episode of no ticks. */
function recordReplayOrFault(request: ReplayRequest): Replay {
  try {
    return recordReplay(request);
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const [bot, seat, { level, seed }] = [measuredBot(request), request.measured[0]!, request];
    const row = { bot: bot.name, level: level.name, seed, outcome: "error", seconds: 0, detail: error.message } as Row;
    const film = { level, seed, frames: [undefined], gauges: [[]], events: [], title: "", ending: [], isWin: false };
    return {
      ...replayOf(bot.game, film),
      bot,
      seat,
      row,
      lineup: request.lineup,
      rows: mapValues(request.lineup, () => row),
    };
  }
}
