import type { EditorView } from "codemirror";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Node } from "yaml";
import { InputError } from "../../base/diagnostic.ts";
import { editBot, type Edited, type TreeEditor } from "../../language/edit/edit-bot.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { focusTree } from "../viewer/tree-view.tsx";
import { replaceText } from "./yaml-editor.ts";

export type Change = (editor: TreeEditor) => Node;

/** What has been typed in a field, and is not yet in the text. */
export interface Typing {
  readonly field: string;
  readonly text: string;
  readonly change: Change;
}

export interface TreeEdits {
  readonly typing: Typing | undefined;
  /** The text as it will be when the typing ends, if what is typed is valid. */
  readonly typedText: string | undefined;
  /** Returns whether the change was made. */
  apply(change: Change): boolean;
  /** The same, and then gives the focus to the tree, from which every key works. */
  run(change: Change): boolean;
  /** Given nothing, it drops what was typed. */
  type(typing: Typing | undefined): void;
  /** Puts what was typed into the text. Returns false if it was refused, and the field then shows its old value. */
  endTyping(): boolean;
}

/** Changes that the Build tab makes to the editor's text. While that has errors, there is no vocabulary. */
export function useTreeEdits(
  view: EditorView,
  vocabulary: Vocabulary | undefined,
  onProblem: (message: string) => void,
): TreeEdits {
  const [typing, setTyping] = useState<Typing>();
  // A key and the blur that it causes may both come before the next render.
  const pending = useRef<Typing | undefined>(undefined);
  const { doc } = view.state;
  const typed = useMemo(() => typing && tryEdit(doc.toString(), vocabulary, typing.change), [doc, vocabulary, typing]);

  function apply(change: Change): boolean {
    const edited = tryEdit(view.state.doc.toString(), vocabulary, change);
    if (edited instanceof InputError) {
      onProblem(`Not changed: ${edited.diagnostics[0]!.message}`);
      return false;
    }
    replaceText(view, edited.text, edited.id);
    return true;
  }

  function run(change: Change): boolean {
    const isMade = apply(change);
    if (isMade) focusTree();
    return isMade;
  }

  function type(next: Typing | undefined): void {
    pending.current = next;
    setTyping(next);
  }

  function endTyping(): boolean {
    const change = pending.current?.change;
    type(undefined);
    return !change || apply(change);
  }

  return { typing, typedText: typed instanceof InputError ? undefined : typed?.text, apply, run, type, endTyping };
}

function tryEdit(text: string, vocabulary: Vocabulary | undefined, change: Change): Edited | InputError {
  if (!vocabulary) return new InputError("the YAML has errors. Fix them, or undo, to go on building.");
  try {
    return editBot(text, vocabulary, change);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
