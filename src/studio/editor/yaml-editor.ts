import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { yaml, yamlLanguage } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";
import type { Diagnostic, Position } from "../../base/diagnostic.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import { isLeaf } from "../../tree/definition.ts";

interface Listeners {
  onText(text: string): void;
  /** The user has put the cursor somewhere. */
  onCursor(at: Position): void;
  currentBot(): Bot;
}

/** The text is the one truth: edits to the tree are made to it, so both share one history. */
export function createEditor(text: string, { onText, onCursor, currentBot }: Listeners): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      basicSetup,
      yaml(),
      oneDark,
      lintGutter(),
      EditorView.contentAttributes.of({ "aria-label": "The bot as YAML" }),
      yamlLanguage.data.of({ autocomplete: (context: CompletionContext) => complete(context, currentBot()) }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged) onText(state.doc.toString());
        if (!transactions.some((transaction) => transaction.isUserEvent("select"))) return;
        const { head } = state.selection.main;
        onCursor({ line: state.doc.lineAt(head).number, column: head - state.doc.lineAt(head).from + 1 });
      }),
    ],
  });
}

export function replaceText(view: EditorView, text: string): void {
  if (text === view.state.doc.toString()) return;
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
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

function complete(context: CompletionContext, bot: Bot): CompletionResult | null {
  const word = context.matchBefore(/\$?\w*/)!;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  if ((word.text === "" && !context.explicit) || before.includes("#")) return null;
  const owner = vocabularyOf(bot).find(/(\w+):\s*\{[^{}]*$/.exec(before)?.[1] ?? "");
  const options = (owner ? [owner] : vocabularyOf(bot).definitions).flatMap((definition) =>
    Object.entries(definition.options),
  );
  const completions: Completion[] = [
    ...[...new Map(options)].map(([name, { description }]) => ({
      label: name,
      apply: `${name}: `,
      type: "property",
      info: description,
      boost: owner ? 9 : -9,
    })),
    ...vocabularyOf(bot).definitions.map((definition) => ({
      label: definition.name,
      apply: isLeaf(definition) ? definition.name : `${definition.name}: `,
      type: isLeaf(definition) ? "function" : "keyword",
      detail: definition.kind,
      info: definition.description,
    })),
    ...Object.keys(bot.subtrees).map((name) => ({ label: name, type: "class", detail: "subtree" })),
    ...Object.keys(bot.params).map((name) => ({ label: `$${name}`, type: "variable", detail: "param" })),
  ];
  return { from: word.from, options: completions, validFor: /^\$?\w*$/ };
}
