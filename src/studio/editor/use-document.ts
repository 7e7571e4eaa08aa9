import type { EditorView } from "codemirror";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagnostic, Position } from "../../base/diagnostic.ts";
import { type Bot, idleBot } from "../../game/bot.ts";
import type { Matchup } from "../../game/matchup.ts";
import type { Role } from "../../game/role.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { analyse, rootsOf } from "./analyse.ts";
import { chosenNode, NO_CHOICE } from "./choice.ts";
import type { Work } from "./draft.ts";
import { createEditor, replaceText, showDiagnostics, showPosition } from "./yaml-editor.ts";

/** All that follows from the editor's state. */
export interface StudioDocument {
  readonly view: EditorView;
  readonly work: Work;
  /** `stale` text has errors, and the last bot that it made stays on show. `unread` text has never made one. */
  readonly status: "valid" | "stale" | "unread";
  readonly diagnostics: readonly Diagnostic[];
  readonly bot: Bot;
  readonly roots: readonly ExpandedNode[];
  readonly nodes: readonly ExpandedNode[];
  readonly chosen: ExpandedNode;
  /** The use that heads an unused subtree is written nowhere, so it stands for its contents. */
  writtenFor(node: ExpandedNode): ExpandedNode;
  choose(node: ExpandedNode): void;
  /** Puts the cursor there, and chooses the nearest node on that line. */
  goTo(at: Position): void;
  open(work: Work): void;
}

export function useDocument(role: Role, initial: Work, matchups: readonly Matchup[]): StudioDocument {
  const [work, setWork] = useState<Work>({ fileName: initial.fileName, text: initial.text });
  const [choice, onChoice] = useState(NO_CHOICE);
  const analysis = useMemo(() => analyse(role, work.text, work.fileName, matchups), [role, work, matchups]);
  const [nothing] = useState(() => idleBot(role));
  const latest = useRef({ bot: nothing, chooseAt });
  const bot = analysis.bot ?? latest.current.bot;
  latest.current = { bot, chooseAt };
  const [view] = useState(() =>
    createEditor(initial, {
      onWork: setWork,
      onChoice,
      onCursor: (at) => queueMicrotask(() => latest.current.chooseAt(at)),
      currentBot: () => latest.current.bot,
    }),
  );
  useEffect(() => showDiagnostics(view, analysis.diagnostics), [view, analysis]);

  const roots = useMemo(() => rootsOf(bot), [bot]);
  const nodes = useMemo(
    () => [...descendants(roots[0]!), ...roots.slice(1).flatMap((root) => descendants(root.children[0]!))],
    [roots],
  );
  const [chosen = roots[0]!] = nodes
    .filter(({ id }) => id === choice.id)
    .toSorted((a, b) => Math.abs(a.index - choice.index) - Math.abs(b.index - choice.index));
  const writtenFor = (node: ExpandedNode): ExpandedNode => (roots.indexOf(node) > 0 ? node.children[0]! : node);
  const select = ({ id, index }: ExpandedNode): void => view.dispatch({ effects: chosenNode.set.of({ id, index }) });

  function choose(node: ExpandedNode): void {
    select(writtenFor(node));
    if (node.at && analysis.bot) showPosition(view, node.at);
  }

  function chooseAt({ line, column }: Position): void {
    const [nearest] = nodes
      .filter(({ at }) => at?.line === line)
      .toSorted(
        (a, b) =>
          Number(a.at!.column > column) - Number(b.at!.column > column) ||
          Math.abs(a.at!.column - column) - Math.abs(b.at!.column - column),
      );
    if (nearest && analysis.bot) select(nearest);
  }

  function open({ fileName, text }: Work): void {
    // Another file's tree must not stand in for this one's.
    if (text !== work.text) latest.current.bot = nothing;
    replaceText(view, text, "", fileName);
  }

  return {
    view,
    work,
    status: analysis.bot ? "valid" : bot === nothing ? "unread" : "stale",
    diagnostics: analysis.diagnostics,
    bot,
    roots,
    nodes,
    chosen,
    writtenFor,
    choose,
    goTo(at) {
      showPosition(view, at);
      chooseAt(at);
    },
    open,
  };
}
