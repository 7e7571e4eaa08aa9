// Which of all the files that a student has handed in are to be graded.
import { createHash } from "node:crypto";
import { InputError } from "../../base/diagnostic.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { quote } from "../../base/wording.ts";
import { faultsOf, readBot } from "../../game/read-bot.ts";
import type { Role } from "../../game/role.ts";
import { formatOf } from "../../language/formats.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import type { TimeLimit } from "../time-limit.ts";
import { isArchive, withArchivesOpened } from "./archives.ts";
import { type Entry, isCalled, namesOf } from "./entries.ts";
import { isNamedAsTree, mayHideBot, mayHoldBot, contentsOf } from "./file-contents.ts";
import type { Attempt } from "./submission.ts";

/** Files that may hold a tree, with archives opened. */
export interface Files {
  readonly entries: readonly Entry[];
  /** The tree among them, if that is already known. */
  readonly file?: string;
  /** Where an import is looked for, in turn: each attempt's files, the newest first. */
  importable(): AsyncIterable<readonly Entry[]>;
  /** What came after the tree, in attempts that have none. */
  readonly additions: readonly Entry[];
  /** The student's work as it was before this tree. */
  before(): Promise<Files | undefined>;
}

export class Attempts {
  readonly #all: readonly Attempt[];
  readonly #role: Role;
  readonly #limit: TimeLimit;
  readonly #opened = new Map<Attempt, Promise<Entry[]>>();
  readonly #contents = new Map<Attempt, Promise<Set<string>>>();

  constructor(attempts: readonly Attempt[], role: Role, limit: TimeLimit) {
    this.#all = attempts;
    this.#role = role;
    this.#limit = limit;
  }

  /** The last attempt with a tree, under whatever came after it. A correction counts as the last attempt of all. */
  latest(correction?: Attempt): Promise<Files> {
    const current = this.#all.filter(({ isReplaced }) => !isReplaced);
    return this.#upTo(correction ? [...current, correction] : current);
  }

  /** The work that has a file of this name in it, the newest first. Nothing, if no attempt has one. */
  async named(name: string): Promise<Files | undefined> {
    const latest = await this.latest();
    const exact = latest.entries.filter(({ path }) => path === name);
    const current = exact.length > 0 ? exact : latest.entries.filter((entry) => isCalled(entry, name));
    if (current.length > 0) return { ...latest, additions: [], file: theOnly(current, name).path };
    for (const attempt of this.#all.toReversed()) {
      const [archive] = attempt.entries.filter((entry) => isArchive(entry.path) && isCalled(entry, name));
      const chosen = archive ? { ...attempt, entries: [archive] } : attempt;
      const found = (await this.#open(chosen)).filter((entry) => isCalled(entry, name));
      if (!archive && found.length === 0) continue;
      const file = archive ? undefined : theOnly(found, name).path;
      return { ...(await this.#upTo([chosen])), file, before: async () => latest };
    }
    return undefined;
  }

  /** Those in which a file has these contents, under any name. */
  async holding(bytes: Uint8Array): Promise<Attempt[]> {
    const [wanted, found] = [contentsKey(bytes), [] as Attempt[]];
    for (const attempt of this.#all) {
      if (!this.#contents.has(attempt)) this.#contents.set(attempt, this.#contentsOf(attempt));
      if ((await this.#contents.get(attempt)!).has(wanted)) found.push(attempt);
    }
    return found;
  }

  async #upTo(attempts: readonly Attempt[]): Promise<Files> {
    let base = attempts.length - 1;
    while (base > 0 && !(await this.#holdsTree(attempts[base]!))) base--;
    let entries: readonly Entry[] = [];
    let additions: readonly Entry[] = [];
    for (const attempt of attempts.slice(base).toReversed()) {
      const hidden = new Set(entries.map(({ path }) => path));
      additions = entries;
      entries = [...entries, ...(await this.#open(attempt)).filter(({ path }) => !hidden.has(path))];
    }
    const open = (attempt: Attempt): Promise<Entry[]> => this.#open(attempt);
    return {
      entries,
      additions,
      file: attempts[base]!.file,
      async *importable() {
        for (const attempt of attempts.toReversed()) yield open(attempt);
      },
      before: async () => (base > 0 ? this.#upTo(attempts.slice(0, base)) : undefined),
    };
  }

  /** A report or a helper's file must not take the place of a tree. What cannot be opened may be one. */
  async #holdsTree(attempt: Attempt): Promise<boolean> {
    for (const entry of await this.#open(attempt)) {
      if (entry.path !== (attempt.file ?? entry.path)) continue;
      if (mayHideBot(entry)) return true;
      const contents = mayHoldBot(entry) ? await contentsOf(entry, this.#role).catch(orIfUnreadable("bot")) : "other";
      const isMeant = isNamedAsTree(entry) || (attempt.file !== undefined && formatOf(entry.path) !== "TypeScript");
      if (
        contents === "bot" ||
        (contents !== "other" && isMeant) ||
        (contents === "note" && this.#loads(await entry.read()))
      )
        return true;
    }
    return false;
  }

  /** Plain text may only be talking about a tree. */
  #loads(bytes: Uint8Array): boolean {
    return faultsOf(() => readBot(this.#role, parseYaml(decodeText(bytes), ""))).length === 0;
  }

  async #contentsOf(attempt: Attempt): Promise<Set<string>> {
    const keys = new Set<string>();
    for (const entry of await this.#open(attempt)) {
      const bytes =
        entry.size <= MAX_FILE_BYTES && mayHoldBot(entry) && (await entry.read().catch(orIfUnreadable(undefined)));
      if (bytes) keys.add(contentsKey(bytes));
    }
    return keys;
  }

  /** Each read is a chance to stop. */
  #open(attempt: Attempt): Promise<Entry[]> {
    const metered = (entry: Entry): Entry => ({ ...entry, read: () => this.#limit.check().then(entry.read) });
    if (!this.#opened.has(attempt))
      this.#opened.set(
        attempt,
        withArchivesOpened(attempt.entries.map(metered)).then((all) => all.map(metered)),
      );
    return this.#opened.get(attempt)!;
  }
}

/** An override's file fits several of the student's. */
export class UnclearFile extends Error {}

function theOnly(entries: readonly Entry[], name: string): Entry {
  const found = entries.find(({ path }) => path === name) ?? (entries.length === 1 ? entries[0] : undefined);
  if (found) return found;
  throw new UnclearFile(`the override's file, ${quote(name)}, is not exactly one of ${namesOf(entries)}`);
}

/** The same for the same text, however it was saved. */
function contentsKey(bytes: Uint8Array): string {
  return createHash("sha256").update(decodeText(bytes).replace(/\r\n?/g, "\n")).digest("base64");
}

function orIfUnreadable<const Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (!(error instanceof InputError)) throw error;
    return value;
  };
}
