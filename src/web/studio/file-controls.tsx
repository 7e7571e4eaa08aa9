import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { decodeText, MAX_FILE_BYTES } from "../../formats/text.ts";
import type { OnDisk } from "./settings.ts";
import { download, type Draft, keepDraft, saveToServer } from "./storage.ts";

interface FileProps {
  readonly draft: Draft;
  /** Replaces the work, in a way that can be undone. */
  readonly onOpen: (draft: Draft) => void;
  readonly onProblem: (message: string) => void;
}

/** Ctrl-S saves, and leaving with work that is kept nowhere asks first. */
function useSaving(save: () => void, isAtRisk: boolean): void {
  useLayoutEffect(() => {
    const stop = new AbortController();
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    }
    addEventListener("keydown", onKeyDown, stop);
    if (isAtRisk) addEventListener("beforeunload", (event) => event.preventDefault(), stop);
    return () => stop.abort();
  }, [save, isAtRisk]);
}

/** For a studio that `btlab studio` serves. */
export function ServedFile({
  draft,
  onOpen,
  onProblem,
  initial,
}: FileProps & { readonly initial: OnDisk }): JSX.Element {
  const [onDisk, setOnDisk] = useState(initial);
  const [conflict, setConflict] = useState<OnDisk>();
  const isChanged = draft.text !== onDisk.text;

  function save(): void {
    saveToServer(draft.text, onDisk.version).then(
      (answer) => (answer.saved ? setOnDisk(answer) : setConflict(answer)),
      (error: Error) =>
        onProblem(`It was not saved (${error.message}). Is btlab studio still running? You can download your work.`),
    );
  }
  function takeTheirs(): void {
    onOpen({ ...draft, text: conflict!.text });
    setOnDisk(conflict!);
    setConflict(undefined);
  }
  useSaving(save, isChanged);

  return (
    <>
      <button onClick={() => download(draft)}>Download</button>
      <button class={isChanged ? "primary" : ""} title="Ctrl+S" onClick={save}>
        {isChanged || !onDisk.version ? "Save" : "Saved"}
      </button>
      {conflict && (
        <div class="notice" role="alert">
          {draft.fileName} has changed on disk, so it was not overwritten.
          <button onClick={takeTheirs}>Load it (Undo brings yours back)</button>
          <button onClick={() => setConflict(undefined)}>Close</button>
        </div>
      )}
    </>
  );
}

/** For a studio that is only static pages. The browser keeps the work across a reload. */
export function LocalFile({ draft, onOpen, onProblem }: FileProps): JSX.Element {
  const [isKept, setIsKept] = useState(true);
  useEffect(() => setIsKept(keepDraft(draft)), [draft]);
  useSaving(() => download(draft), !isKept);

  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files![0]!;
    if (file.size > MAX_FILE_BYTES) onProblem(`${file.name} is over the limit of ${MAX_FILE_BYTES / 1024} KiB.`);
    else onOpen({ fileName: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) });
    input.value = "";
  }

  return (
    <>
      <label class="button">
        Open
        <input type="file" accept=".yaml,.yml,.json,.txt" onChange={({ currentTarget }) => void open(currentTarget)} />
      </label>
      <button class="primary" title="Ctrl+S" onClick={() => download(draft)}>
        Download
      </button>
    </>
  );
}
