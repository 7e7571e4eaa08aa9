import { redo, undo } from "@codemirror/commands";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagnostic, Position } from "../../base/diagnostic.ts";
import { GameError } from "../../base/errors.ts";
import { MAX_SEED } from "../../base/seeds.ts";
import { botHash, vocabularyOf } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { recordReplay, type Replay, type ReplayRequest } from "../../game/replay.ts";
import type { Row } from "../../game/row.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { Viewer } from "../viewer/viewer.tsx";
import { rootsOf } from "./analyse.ts";
import type { Work } from "./draft.ts";
import { DraftStore } from "./draft-store.ts";
import { LocalFile, ServedFile } from "./file-controls.tsx";
import { commandsFor, Inspector } from "./inspector.tsx";
import { Palette } from "./palette.tsx";
import { Scores } from "./scores.tsx";
import type { StudioSettings } from "./settings.ts";
import { useBotText } from "./use-bot-text.ts";
import { useTreeEdits } from "./use-tree-edits.ts";
import { showPosition } from "./yaml-editor.ts";

export function Studio({ game, settings }: { readonly game: Game; readonly settings: StudioSettings }): JSX.Element {
  const { levels, served, workerCode } = settings;
  const [level, setLevel] = useState(levels[0]!);
  const [seed, setSeed] = useState(0);
  const [tab, setTab] = useState<"Build" | "YAML">("Build");
  const [choice, setChoice] = useState({ id: "", index: 0 });
  const [problem, setProblem] = useState("");
  const [store] = useState(() => new DraftStore(settings));
  const { bot, diagnostics, isValid, open, view, work } = useBotText(game, store.first, levels, chooseAt);
  const edits = useTreeEdits(view, isValid ? vocabularyOf(bot) : undefined, {
    onEdited: (id) => setChoice({ id, index: chosen.index }),
    onProblem: setProblem,
  });
  const yamlBox = useRef<HTMLDivElement>(null);
  useEffect(() => yamlBox.current!.append(view.dom), [view]);
  useLayoutEffect(() => setProblem(""), [work]);

  const roots = useMemo(() => rootsOf(bot), [bot]);
  // The use that heads an unused subtree is written nowhere, so it stands for its contents.
  const nodes = useMemo(
    () => [...descendants(roots[0]!), ...roots.slice(1).flatMap((root) => descendants(root.children[0]!))],
    [roots],
  );
  const [chosen = roots[0]!] = nodes
    .filter(({ id }) => id === choice.id)
    .toSorted((a, b) => Math.abs(a.index - choice.index) - Math.abs(b.index - choice.index));
  // Typing a comment changes neither the game nor the nodes' numbers, so it does not start the replay again.
  const replay = useMemo(
    () => recordReplayOrFault({ bot, level, seed }),
    [botHash(bot), bot.name, nodes.map(({ type }) => type).join(), level, seed],
  );
  const warnings = useMemo(
    () => new Map(isValid ? diagnostics.map(({ at, message }) => [`${at?.line}:${at?.column}`, message]) : []),
    [diagnostics, isValid],
  );

  function choose(node: ExpandedNode): void {
    setChoice(nodes.includes(node) ? node : node.children[0]!);
    if (node.at && isValid) showPosition(view, node.at);
  }

  function chooseAt({ line, column }: Position): void {
    const [nearest] = nodes
      .filter(({ at }) => at?.line === line)
      .toSorted(
        (a, b) =>
          Number(a.at!.column > column) - Number(b.at!.column > column) ||
          Math.abs(a.at!.column - column) - Math.abs(b.at!.column - column),
      );
    if (nearest) setChoice(nearest);
  }

  function onTreeKeyDown(event: KeyboardEvent): void {
    const change = commandsFor(chosen.id).find(({ keys }) => keys === keysOf(event))?.change;
    if (!change || chosen.id !== (event.target as HTMLElement).dataset["id"]) return;
    event.preventDefault();
    edits.apply(change);
  }

  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const keys = keysOf(event);
      const control = (event.target as Element).closest("input, select, [contenteditable]");
      // An option's field shows the text, so undo there is the text's undo. A refused value has only to be dropped.
      if (/^Ctrl\+[zy]$/i.test(keys) && (!control || control.matches(".option, select"))) {
        if (edits.endTyping()) (event.shiftKey || /y$/i.test(keys) ? redo : undo)(view);
      } else if (keys === "a" && !control) document.querySelector<HTMLInputElement>(".palette input")!.select();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  function visit({ at }: Diagnostic): void {
    setTab("YAML");
    if (at) requestAnimationFrame(() => [showPosition(view, at), chooseAt(at), view.focus()]);
  }

  function finish(): Work {
    edits.endTyping();
    return { fileName: work.fileName, text: view.state.doc.toString() };
  }

  function openAnother(other: Work): void {
    store.startAnother();
    open(other);
  }

  const fileProps = {
    store,
    work: { ...work, text: edits.typedText ?? work.text },
    original: settings.text,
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
          <select onChange={({ currentTarget }) => setLevel(levels[currentTarget.selectedIndex]!)}>
            {levels.map(({ name }) => (
              <option>{name}</option>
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
              currentTarget.reportValidity() && setSeed(currentTarget.valueAsNumber || 0)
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
      <main class={`panes ${isValid ? "" : "stale"}`}>
        <Viewer
          replay={replay}
          editing={{
            roots,
            chosen,
            warnings,
            onChoose: choose,
            onKeyDown: onTreeKeyDown,
            onDrop: (dragged, target) =>
              edits.apply((editor) =>
                editor.move(dragged.id, (nodes.includes(target) ? target : target.children[0]!).id),
              ),
          }}
        >
          <Scores bot={bot} level={level} seed={seed} workerCode={workerCode} onChooseSeed={setSeed} />
        </Viewer>
        <section class="pane workbench" aria-label="Editor">
          <div class="row" role="tablist">
            {(["Build", "YAML"] as const).map((name) => (
              <button role="tab" aria-selected={tab === name} onClick={() => setTab(name)}>
                {name}
              </button>
            ))}
          </div>
          <div class="build" hidden={tab !== "Build"}>
            <Inspector bot={bot} node={chosen} edits={edits} />
            <Palette bot={bot} onAdd={(type) => edits.apply((editor) => editor.add(chosen.id, type))} />
          </div>
          <div class="yaml" hidden={tab !== "YAML"} ref={yamlBox} />
          <div class="problems" aria-label="Errors and warnings">
            {diagnostics.map((diagnostic) => (
              <button class={diagnostic.severity} onClick={() => visit(diagnostic)}>
                Line {diagnostic.at?.line ?? 1}: {diagnostic.message}
              </button>
            ))}
          </div>
        </section>
      </main>
    </div>
  );
}

/** As `Alt+ArrowUp`. */
function keysOf({ altKey, ctrlKey, key, metaKey }: KeyboardEvent): string {
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${key === "Backspace" ? "Delete" : key}`;
}

/** A game that throws must not take the editor down with it, so its fault is shown as an episode of no ticks. */
function recordReplayOrFault(request: ReplayRequest): Replay {
  try {
    return recordReplay(request);
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const { bot, level, seed } = request;
    const row = { bot: bot.name, level: level.name, seed, outcome: "error", seconds: 0, detail: error.message } as Row;
    return { ...request, frames: [undefined], gauges: [[]], treeTicks: [], measures: [], events: [], row };
  }
}
