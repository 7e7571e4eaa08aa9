import { type Draft, parseDraft, type Work } from "./draft.ts";
import { deleteDraft, putDraft } from "./server-requests.ts";
import type { StudioSettings } from "./settings.ts";

const KEY_PREFIX = "btlab studio ";
const TAB_KEY_PREFIX = "btlab tab ";

/**
 * Keeps unsaved text in three places. Session storage gives a reloaded tab its own text back, local storage outlives
 * the tab, and the server's copy outlives the address, since each port has storage of its own.
 */
export class DraftStore {
  /** What this tab starts with: its own text after a reload, or else the newest draft, or else the file. */
  readonly first: Work;
  readonly #place: string;
  readonly #isServed: boolean;
  #onServer: readonly Draft[];
  #id = newId();
  /** False while the text is only a copy of another draft, since opening the page is not an edit. */
  #isOwnText = false;

  constructor({ fileName, text, served }: StudioSettings) {
    this.#place = served?.fileId ?? placeOf(location.pathname);
    this.#isServed = served !== undefined;
    this.#onServer = served?.drafts ?? [];
    const remembered = unlessForbidden(() => sessionStorage.getItem(TAB_KEY_PREFIX + this.#place));
    const draft = remembered
      ? parseDraft(remembered)
      : this.others().find(({ version }) => version === served?.version);
    // A duplicated tab starts with a copy of the session storage, and must not write under the same id.
    if (remembered && draft && wasReloaded()) this.#id = draft.id;
    this.first = draft && !(served && draft.text === text) ? draft : { fileName, text, version: served?.version };
  }

  /** The drafts of other tabs and earlier visits, newest first, with each text once. */
  others(): Draft[] {
    const drafts = [...this.#inBrowser().values(), ...this.#onServer].toSorted((a, b) => b.editedAtMs - a.editedAtMs);
    return firstOfEach(
      firstOfEach(drafts, ({ id }) => id).filter(({ id }) => id !== this.#id),
      ({ text }) => text,
    );
  }

  get isCopy(): boolean {
    return !this.#isOwnText;
  }

  /** Replaces this tab's draft. Returns whether the browser holds the text. */
  keep({ fileName, text, version }: Work): boolean {
    const draft = { id: this.#id, fileName, text, version, editedAtMs: Date.now() };
    this.#remember(draft);
    this.#isOwnText ||= fileName !== this.first.fileName || text !== this.first.text || !this.#isKept(text);
    if (!this.#isOwnText) return true;
    if (this.#isServed) putDraft(draft);
    return (
      unlessForbidden(() => {
        localStorage.setItem(`${KEY_PREFIX}${this.#place} ${this.#id}`, JSON.stringify(draft));
        return true;
      }) ?? false
    );
  }

  /** For when this tab shows the same text as the file. */
  dropOwn(): void {
    this.#remember(null);
    this.#delete(({ id }) => id === this.#id);
    if (this.#isServed) deleteDraft(this.#id);
    this.#isOwnText = true;
  }

  /** Leaves this tab's draft as it is, so that other text can take its place on screen. */
  startAnother(): void {
    this.#id = newId();
  }

  discard(text: string): void {
    this.#delete((draft) => draft.text === text);
  }

  #isKept(text: string): boolean {
    return [...this.#inBrowser().values(), ...this.#onServer].some((draft) => draft.text === text);
  }

  #delete(matches: (draft: Draft) => boolean): void {
    const local = [...this.#inBrowser()].filter(([, draft]) => matches(draft));
    for (const [key] of local) localStorage.removeItem(key);
    if (this.#isServed)
      for (const { id } of [...local.map(([, draft]) => draft), ...this.#onServer.filter(matches)]) deleteDraft(id);
    this.#onServer = this.#onServer.filter((draft) => !matches(draft));
  }

  #remember(draft: Draft | null): void {
    unlessForbidden(() => sessionStorage.setItem(TAB_KEY_PREFIX + this.#place, JSON.stringify(draft)));
  }

  /** By their keys in local storage, which are the prefix, the place and the id. */
  #inBrowser(): Map<string, Draft> {
    return new Map(
      (unlessForbidden(() => Object.entries<string>(localStorage)) ?? []).flatMap(([key, json]) => {
        const [place, id = key] = key.slice(KEY_PREFIX.length).split(" ");
        const draft = key.startsWith(KEY_PREFIX) && placeOf(place!) === this.#place && parseDraft(json);
        return draft ? [[key, { ...draft, id }]] : [];
      }),
    );
  }
}

/** Each hosted copy keeps its own work, under one name for `/site`, `/site/` and `/site/index.html`. */
function placeOf(pathname: string): string {
  return pathname.replace(/\/(index(\.html)?)?$/, "");
}

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(16);
}

function wasReloaded(): boolean {
  return (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type === "reload";
}

function firstOfEach(drafts: readonly Draft[], keyOf: (draft: Draft) => string): Draft[] {
  const seen = new Set<string>();
  return drafts.filter((draft) => !seen.has(keyOf(draft)) && seen.add(keyOf(draft)));
}

/** A browser's storage may be forbidden or full, and the studio still works without it. */
function unlessForbidden<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
