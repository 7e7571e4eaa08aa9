// The chosen node and the file's name are part of the editor's state, so that undo brings them back with the text.
import { invertedEffects } from "@codemirror/commands";
import { type EditorState, type Extension, StateEffect, type StateEffectType, StateField } from "@codemirror/state";

/** Every use of a subtree has the same ids, so the index says which use is meant. */
export interface Choice {
  readonly id: string;
  readonly index: number;
}

interface Undoable<Value> {
  readonly set: StateEffectType<Value>;
  startingAt(first: Value): Extension;
  in(state: EditorState): Value;
}

function undoable<Value>(): Undoable<Value> {
  const set = StateEffect.define<Value>();
  const field = StateField.define<Value>({
    create: () => undefined as Value,
    update: (value, { effects }) => effects.findLast((effect) => effect.is(set))?.value ?? value,
  });
  return {
    set,
    startingAt: (first) => [
      field.init(() => first),
      invertedEffects.of(({ docChanged, startState }) => (docChanged ? [set.of(startState.field(field))] : [])),
    ],
    in: (state) => state.field(field),
  };
}

export const NO_CHOICE: Choice = { id: "", index: 0 };
export const chosenNode = undoable<Choice>();
export const openFileName = undoable<string>();
