// How the YAML tab indents. It gives the same text whether a person types the spaces of each line, or leaves that to it.
import { indentWithTab } from "@codemirror/commands";
import { type IndentContext, indentService } from "@codemirror/language";
import { EditorState, Prec, StateField, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** No node has an option of these names, so they can only be keys of the file. */
const TOP_KEY = /^\s*(tree|subtrees|params|description):$/;
/** A key whose value is on the lines below. */
const OPEN_KEY = /^([ -]*)[^#]*:\s*([|>][+-]?\s*)?(#.*)?$/;

function indentAt(context: IndentContext, position: number): number {
  const line = context.lineAt(position);
  if (context.simulatedBreak === null && TOP_KEY.test(line.text)) return 0;
  const { text } =
    context.simulatedBreak === null ? context.lineAt(Math.max(0, line.from - 1)) : context.lineAt(position, -1);
  const lead = OPEN_KEY.exec(text)?.[1];
  return lead === undefined ? text.search(/\S|$/) : lead.length + 2;
}

/** Whether Enter was the last key, so that the line's indent is the editor's own guess. */
const isGuessed = StateField.define<boolean>({
  create: () => false,
  update: (was, change) =>
    change.docChanged || change.selection
      ? change.annotation(Transaction.userEvent) === "input" && change.newDoc.lines > change.startState.doc.lines
      : was,
});

const spaceReplacesGuess = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  if (text !== " " || !view.state.field(isGuessed) || line.text.trim() !== "") return false;
  view.dispatch({
    changes: { from: line.from, to, insert: text },
    selection: { anchor: line.from + 1 },
    userEvent: "input.type",
  });
  return true;
});

export const typing = Prec.high([
  indentService.of(indentAt),
  // A bracket that closed itself would be left over wherever a list spans lines.
  EditorState.languageData.of(() => [{ indentOnInput: TOP_KEY, closeBrackets: { brackets: [] } }]),
  isGuessed,
  spaceReplacesGuess,
  keymap.of([indentWithTab]),
]);
