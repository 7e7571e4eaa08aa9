import { redo, undo } from "@codemirror/commands";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Diagnostic, InputError } from "../../formats/diagnostic.ts";
import { editBot } from "../../formats/edit/edit-bot.ts";
import { botHash } from "../../game/bot.ts";
import { MAX_SEED } from "../../game/rules.ts";
import { descendants, type Position } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { shoot } from "../film.ts";
import { Viewer } from "../viewer/viewer.tsx";
import { rootsOf } from "./analyse.ts";
import { LocalFile, ServedFile } from "./file-controls.tsx";
import { type Change, commandsFor, Inspector } from "./inspector.tsx";
import { Palette } from "./palette.tsx";
import { Scores } from "./scores.tsx";
import type { StudioSettings } from "./settings.ts";
import { loadDraft } from "./storage.ts";
import { useBotText } from "./use-bot-text.ts";
import { replaceText, showPosition } from "./yaml-editor.ts";

export function Studio({ settings }: { readonly settings: StudioSettings }): JSX.Element {
  const { fileName, levels, text, version, workerCode } = settings;
  const [level, setLevel] = useState(levels[0]!);
  const [seed, setSeed] = useState(0);
  const [tab, setTab] = useState<"Build" | "YAML">("Build");
  const [choice, setChoice] = useState({ id: "", index: 0 });
  const [problem, setProblem] = useState("");
  const [initial] = useState(() => (version === undefined ? loadDraft() : undefined) ?? { fileName, text });
  const { bot, diagnostics, draft, isValid, open, view } = useBotText(initial, levels, chooseAt);
  const yamlBox = useRef<HTMLDivElement>(null);
  useEffect(() => yamlBox.current!.append(view.dom), [view]);
  useEffect(() => setProblem(""), [draft]);

  const roots = useMemo(() => rootsOf(bot), [bot]);
  // The use that heads an unused subtree is written nowhere, so it stands for its contents.
  const nodes = useMemo(
    () => [...descendants(roots[0]!), ...roots.slice(1).flatMap((root) => descendants(root.children[0]!))],
    [roots],
  );
  const [chosen = roots[0]!] = nodes
    .filter(({ id }) => id === choice.id)
    .toSorted((a, b) => Math.abs(a.index - choice.index) - Math.abs(b.index - choice.index));
  // Typing a comment changes neither the game nor the nodes' numbers, so it does not start the film again.
  const film = useMemo(
    () => shoot({ bot, level, seed }),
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

  function apply(change: Change): void {
    try {
      if (!isValid) throw new InputError("the YAML has errors. Mend them, or undo, to go on building.");
      const edited = editBot(draft.text, change);
      replaceText(view, edited.text);
      setChoice({ id: edited.id, index: chosen.index });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setProblem(`Not changed: ${error.diagnostics[0]!.message}`);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (target.closest("input, select, [contenteditable]")) return;
    const keys = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${event.key === "Backspace" ? "Delete" : event.key}`;
    const change =
      target.closest(".tree") && chosen.id === (target as HTMLElement).dataset["id"]
        ? commandsFor(chosen.id).find((command) => command.keys === keys)?.change
        : undefined;
    if (change) apply(change);
    else if (/^Ctrl\+[zy]$/i.test(keys)) (event.shiftKey || keys === "Ctrl+y" ? redo : undo)(view);
    else if (keys === "a") document.querySelector<HTMLInputElement>(".palette input")!.select();
    else return;
    event.preventDefault();
  }

  function visit({ at }: Diagnostic): void {
    setTab("YAML");
    if (at) requestAnimationFrame(() => [showPosition(view, at), chooseAt(at), view.focus()]);
  }

  const fileProps = { draft, onOpen: open, onProblem: setProblem };
  return (
    <div class="studio" onKeyDown={onKeyDown}>
      <header class="bar">
        <span class="brand">btlab</span>
        <h1>{draft.fileName}</h1>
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
        {version === undefined ? (
          <LocalFile {...fileProps} />
        ) : (
          <ServedFile {...fileProps} initial={{ text, version }} />
        )}
        {problem && (
          <div class="notice" role="alert">
            {problem}
            <button onClick={() => setProblem("")}>Close</button>
          </div>
        )}
      </header>
      <main class={`panes ${isValid ? "" : "stale"}`}>
        <Viewer
          film={film}
          editing={{
            roots,
            chosen,
            warnings,
            onChoose: choose,
            onDrop: (dragged, target) =>
              apply((editor) => editor.move(dragged.id, (nodes.includes(target) ? target : target.children[0]!).id)),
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
            <Inspector bot={bot} node={chosen} onChange={apply} />
            <Palette bot={bot} onAdd={(type) => apply((editor) => editor.add(chosen.id, type))} />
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
