// The chosen node is part of the editor's state, so that undo brings it back with the text.
import { invertedEffects } from "@codemirror/commands";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";

/** Every use of a subtree has the same ids, so the index says which use is meant. */
export interface Choice {
  readonly id: string;
  readonly index: number;
}

export const setChoice = StateEffect.define<Choice>();

const field = StateField.define<Choice>({
  create: () => ({ id: "", index: 0 }),
  update: (choice, { effects }) => effects.findLast((effect) => effect.is(setChoice))?.value ?? choice,
});

export const keepsChoice = [
  field,
  invertedEffects.of(({ docChanged, startState }) => (docChanged ? [setChoice.of(choiceIn(startState))] : [])),
];

export function choiceIn(state: EditorState): Choice {
  return state.field(field);
}
