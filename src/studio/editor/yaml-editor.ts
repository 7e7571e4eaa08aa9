import { autocompletion } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import type { Diagnostic, Position } from "../../base/diagnostic.ts";
import type { Bot } from "../../game/bot.ts";
import { type Choice, chosenNode, NO_CHOICE, openFileName } from "./choice.ts";
import { complete } from "./completion.ts";
import type { Work } from "./draft.ts";
import { typing } from "./typing.ts";

interface Listeners {
  onWork(work: Work): void;
  onChoice(choice: Choice): void;
  /** The user has put the cursor somewhere. */
  onCursor(at: Position): void;
  currentBot(): Bot;
}

/** The editor's state is the one model. Edits to the tree are made to its text, so both share one history. */
export function createEditor(
  { fileName, text }: Work,
  { onWork, onChoice, onCursor, currentBot }: Listeners,
): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      basicSetup,
      yaml(),
      syntaxHighlighting(classHighlighter),
      typing,
      chosenNode.startingAt(NO_CHOICE),
      openFileName.startingAt(fileName),
      lintGutter(),
      EditorView.contentAttributes.of({ "aria-label": "The bot as YAML", tabindex: "0" }),
      // With nothing selected at first, Enter starts a new line, and never replaces what was typed.
      autocompletion({ selectOnOpen: false, override: [(context) => complete(context, currentBot())] }),
      EditorView.updateListener.of(({ docChanged, startState, state, transactions }) => {
        if (docChanged || openFileName.in(state) !== openFileName.in(startState))
          onWork({ fileName: openFileName.in(state), text: state.doc.toString() });
        onChoice(chosenNode.in(state));
        if (!transactions.some((transaction) => transaction.isUserEvent("select"))) return;
        const { head } = state.selection.main;
        onCursor({ line: state.doc.lineAt(head).number, column: head - state.doc.lineAt(head).from + 1 });
      }),
    ],
  });
}

/** One step of the history, after which the node of this id is chosen. */
export function replaceText(view: EditorView, text: string, id = "", fileName = openFileName.in(view.state)): void {
  if (text === view.state.doc.toString() && fileName === openFileName.in(view.state)) return;
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    effects: [chosenNode.set.of({ ...chosenNode.in(view.state), id }), openFileName.set.of(fileName)],
    annotations: isolateHistory.of("full"),
  });
}

function offsetOf({ state: { doc } }: EditorView, at: Position | undefined): number {
  const line = doc.line(Math.min(doc.lines, at?.line ?? 1));
  return Math.min(line.to, line.from + (at?.column ?? 1) - 1);
}

export function showPosition(view: EditorView, at: Position): void {
  view.dispatch({ selection: { anchor: offsetOf(view, at) }, scrollIntoView: true });
}

export function showDiagnostics(view: EditorView, diagnostics: readonly Diagnostic[]): void {
  const marks = diagnostics.map(({ at, message, severity }) => {
    const from = offsetOf(view, at);
    return { from, to: view.state.wordAt(from)?.to ?? from, message, severity };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}
