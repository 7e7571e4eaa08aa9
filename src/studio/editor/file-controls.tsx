import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { InputError } from "../../base/diagnostic.ts";
import { decodeExactly, MAX_FILE_BYTES } from "../../base/text.ts";
import { download } from "./download.ts";
import { parseDraft, type Work } from "./draft.ts";
import type { DraftStore } from "./draft-store.ts";
import { DraftsMenu } from "./drafts-menu.tsx";
import { inTurn, readFromServer, saveToServer } from "./server-requests.ts";
import type { OnDisk } from "./settings.ts";

const WATCH_MS = 2000;

interface FileProps {
  readonly store: DraftStore;
  /** What is on screen, with whatever is being typed in a field. */
  readonly work: Work;
  /** The file as it was when the page was made. */
  readonly original: OnDisk;
  /** Ends the typing in a field, and returns the work as it then stands. */
  readonly finish: () => Work;
  /** Replaces the work, in a way that can be undone. */
  readonly onOpen: (work: Work) => void;
  readonly onProblem: (message: string) => void;
}

/** Keeps the work as a draft while it differs from the saved text. Returns whether the browser holds it. */
function useDraft(store: DraftStore, { fileName, text, version }: Work, savedText: string): boolean {
  const [isKept, setIsKept] = useState(true);
  useLayoutEffect(() => {
    const keep = (): void => setIsKept(text === savedText || store.keep({ fileName, text, version }));
    if (text === savedText) store.dropOwn();
    keep();
    // Text that was only a copy of another tab's draft needs a draft of its own when that one changes.
    const onStorage = ({ oldValue }: StorageEvent): unknown =>
      parseDraft(oldValue ?? "")?.text === text && store.isCopy && keep();
    addEventListener("storage", onStorage);
    return () => removeEventListener("storage", onStorage);
  }, [store, fileName, text, version, savedText]);
  return isKept;
}

/** Ctrl-S saves, and leaving with work at risk asks first. */
function useSaving(save: () => void, isAtRisk: boolean): void {
  useLayoutEffect(() => {
    const stop = new AbortController();
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    }
    addEventListener("keydown", onKeyDown, stop);
    if (isAtRisk) addEventListener("beforeunload", (event) => event.preventDefault(), stop);
    return () => stop.abort();
  }, [save, isAtRisk]);
}

/** Reports the file as it is on disk, every so often, and whenever the user comes back to the page. */
function useFileWatch(onRead: (found: OnDisk) => void): void {
  const listener = useRef(onRead);
  listener.current = onRead;
  useLayoutEffect(() => {
    // A server that has stopped is reported by the next save.
    const read = (): unknown =>
      document.hidden || inTurn(async () => listener.current(await readFromServer())).catch(() => {});
    const timer = setInterval(read, WATCH_MS);
    addEventListener("focus", read);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", read);
    };
  }, []);
}

/** For a studio that `btlab studio` serves. */
export function ServedFile({ store, work, original, finish, onOpen, onProblem }: FileProps): JSX.Element {
  const [onDisk, setOnDisk] = useState(original);
  const [conflict, setConflict] = useState<OnDisk>();
  // The version that the text on screen was made from. A second save builds on the first, even with no render between them.
  const base = useRef(store.first.version ?? "");
  const isChanged = work.text !== onDisk.text;
  useDraft(store, { ...work, version: base.current }, onDisk.text);

  useFileWatch((found) => {
    if (found.version === onDisk.version) return;
    // With no edits to lose, the page follows the file.
    if (found.version && (!isChanged || found.text === work.text)) takeTheirs(found);
    else setOnDisk(found);
  });

  function accept(found: OnDisk): void {
    base.current = found.version;
    setOnDisk(found);
    setConflict(undefined);
  }

  function openDraft(draft: Work): void {
    // Undo can bring the present text back, so if that is from an older version, saving must still ask.
    if (base.current === onDisk.version) base.current = draft.version ?? "";
    onOpen(draft);
  }
  function save(version?: string): void {
    const { text } = finish();
    inTurn(async () => {
      const answer = await saveToServer(text, version ?? base.current);
      if (!answer.saved && answer.text !== text) return setConflict(answer);
      store.discard(answer.text);
      accept(answer);
    }).catch((error: Error) =>
      onProblem(`It was not saved (${error.message}). Is btlab studio still running? You can download your work.`),
    );
  }
  function takeTheirs(theirs: OnDisk): void {
    onOpen({ ...work, text: theirs.text });
    accept(theirs);
  }
  useSaving(save, isChanged);

  return (
    <>
      <DraftsMenu store={store} except={[work.text, onDisk.text]} onOpen={openDraft} />
      <button onClick={() => download(finish())}>Download</button>
      <button class={isChanged ? "primary" : ""} title="Ctrl+S" onClick={() => save()}>
        {isChanged || conflict || !onDisk.version ? "Save" : "Saved"}
      </button>
      {conflict && (
        <div class="notice" role="alert">
          {work.fileName} has changed on disk, so it was not overwritten.
          <button onClick={() => takeTheirs(conflict)}>Load it (Undo brings yours back)</button>
          <button onClick={() => save(conflict.version)}>Overwrite it with mine</button>
          <button onClick={() => setConflict(undefined)}>Close</button>
        </div>
      )}
    </>
  );
}

/** For a studio that is only a static page. */
export function LocalFile({ store, work, original, finish, onOpen, onProblem }: FileProps): JSX.Element {
  const isKept = useDraft(store, work, original.text);
  useSaving(() => download(finish()), !isKept);

  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files![0]!;
    try {
      if (file.size > MAX_FILE_BYTES)
        throw new InputError(`is over the limit of ${MAX_FILE_BYTES / 1024} KiB.`, file.name);
      onOpen({ fileName: file.name, text: decodeExactly(new Uint8Array(await file.arrayBuffer()), file.name) });
    } catch (error) {
      onProblem((error as Error).message);
    }
    input.value = "";
  }

  return (
    <>
      {!isKept && <span role="status">This browser cannot keep your work. Download it before you leave.</span>}
      <DraftsMenu store={store} except={[work.text]} onOpen={onOpen} />
      <label class="button">
        Open
        <input type="file" accept=".yaml,.yml,.json,.txt" onChange={({ currentTarget }) => void open(currentTarget)} />
      </label>
      <button class="primary" title="Ctrl+S" onClick={() => download(finish())}>
        Download
      </button>
    </>
  );
}
