import type { JSX } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import type { Work } from "./draft.ts";
import type { DraftStore } from "./draft-store.ts";

interface DraftsMenuProps {
  readonly store: DraftStore;
  /** Drafts with these texts are left out, since they are on screen or on disk. */
  readonly except: readonly string[];
  readonly onOpen: (work: Work) => void;
}

/** Unsaved text from other tabs and earlier visits. */
export function DraftsMenu({ store, except, onOpen }: DraftsMenuProps): JSX.Element | null {
  const [, refresh] = useReducer<number, unknown>((count) => count + 1, 0);
  useEffect(() => {
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, [refresh]);
  const drafts = store.others().filter(({ text }) => !except.includes(text));
  if (drafts.length === 0) return null;

  function discard({ fileName, text }: Work): void {
    if (confirm(`Discard this draft of ${fileName} for good?`)) refresh(store.discard(text));
  }

  return (
    <>
      <button popovertarget="drafts">Drafts ({drafts.length})</button>
      <div id="drafts" class="drafts" popover="auto">
        <p class="quiet">Text from other tabs and earlier visits. What is on screen is kept when you open one.</p>
        {drafts.map((draft) => (
          <article key={draft.id}>
            <div class="row">
              <strong>{draft.fileName}</strong>
              <span class="quiet">{draft.editedAtMs > 0 && new Date(draft.editedAtMs).toLocaleString()}</span>
              <span class="spacer" />
              <button popovertarget="drafts" onClick={() => onOpen(draft)}>
                Open draft
              </button>
              <button onClick={() => discard(draft)}>Discard</button>
            </div>
            <pre>{draft.text}</pre>
          </article>
        ))}
      </div>
    </>
  );
}
