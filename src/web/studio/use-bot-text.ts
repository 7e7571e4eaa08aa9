import type { EditorView } from "codemirror";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "../../formats/diagnostic.ts";
import { parseBot } from "../../formats/read-bot.ts";
import type { Bot } from "../../game/bot.ts";
import { gunsIn, type Level } from "../../game/level.ts";
import type { Position } from "../../tree/document.ts";
import { analyse } from "./analyse.ts";
import type { Draft } from "./storage.ts";
import { createEditor, replaceText, showDiagnostics } from "./yaml-editor.ts";

export interface BotText {
  readonly view: EditorView;
  readonly draft: Draft;
  /** The last bot that the text made, which stays on show while the text has errors. */
  readonly bot: Bot;
  readonly isValid: boolean;
  readonly diagnostics: readonly Diagnostic[];
  open(draft: Draft): void;
}

/** The editor, its text, and the bot that the text makes. */
export function useBotText(initial: Draft, levels: readonly Level[], onCursor: (at: Position) => void): BotText {
  const [draft, setDraft] = useState(initial);
  const guns = useMemo(() => gunsIn(levels), [levels]);
  const { bot, diagnostics } = useMemo(() => analyse(draft.text, draft.fileName, guns), [draft, guns]);
  const latest = useRef<{ bot: Bot; onCursor: typeof onCursor } | undefined>(undefined);
  latest.current = { bot: bot ?? latest.current?.bot ?? parseBot("tree: Stop", draft.fileName), onCursor };

  const [view] = useState(() =>
    createEditor(initial.text, {
      onText: (text) => setDraft((old) => ({ ...old, text })),
      onCursor: (at) => latest.current!.onCursor(at),
      currentBot: () => latest.current!.bot,
    }),
  );
  useEffect(() => showDiagnostics(view, diagnostics), [view, diagnostics]);

  function open({ fileName, text }: Draft): void {
    replaceText(view, text);
    setDraft((old) => ({ ...old, fileName }));
  }
  return { view, draft, bot: latest.current.bot, isValid: bot !== undefined, diagnostics, open };
}
