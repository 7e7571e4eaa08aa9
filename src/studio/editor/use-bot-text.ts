import type { EditorView } from "codemirror";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagnostic, Position } from "../../base/diagnostic.ts";
import { type Bot, botOf } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { plainNode } from "../../tree/document.ts";
import { analyse } from "./analyse.ts";
import type { Work } from "./draft.ts";
import { createEditor, replaceText, showDiagnostics } from "./yaml-editor.ts";

export interface BotText {
  readonly view: EditorView;
  readonly work: Work;
  /** The last bot that the text made, which stays on show while the text has errors. */
  readonly bot: Bot;
  readonly isValid: boolean;
  readonly diagnostics: readonly Diagnostic[];
  open(work: Work): void;
}

/** The editor, its text, and the bot that the text makes. */
export function useBotText(
  game: Game,
  initial: Work,
  levels: readonly Level[],
  onCursor: (at: Position) => void,
): BotText {
  const [work, setWork] = useState<Work>({ fileName: initial.fileName, text: initial.text });
  const { bot, diagnostics } = useMemo(() => analyse(game, work.text, work.fileName, levels), [game, work, levels]);
  const latest = useRef<{ bot: Bot; onCursor: typeof onCursor } | undefined>(undefined);
  latest.current = { bot: bot ?? latest.current?.bot ?? botOf(game, plainNode("Failure"), work.fileName), onCursor };

  const [view] = useState(() =>
    createEditor(initial.text, {
      onText: (text) => setWork((old) => ({ ...old, text })),
      onCursor: (at) => latest.current!.onCursor(at),
      currentBot: () => latest.current!.bot,
    }),
  );
  useEffect(() => showDiagnostics(view, diagnostics), [view, diagnostics]);

  function open({ fileName, text }: Work): void {
    replaceText(view, text);
    setWork((old) => ({ ...old, fileName }));
  }
  return { view, work, bot: latest.current.bot, isValid: bot !== undefined, diagnostics, open };
}
