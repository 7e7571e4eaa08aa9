import { posix } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { quote } from "../../base/wording.ts";
import { XML_FILE } from "../../files/references.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { otherSideOf } from "../../game/enemy-side.ts";
import { faultCountOf, playable, readBot } from "../../game/read-bot.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import type { Source } from "../../language/source.ts";
import type { XmlFolder } from "../../language/xml/project.ts";
import { SCRIPT_FILE } from "../../load/load-bots.ts";
import type { TimeLimit } from "../time-limit.ts";
import type { Files } from "./attempts.ts";
import { type Entry, namesOf } from "./entries.ts";
import { type FileRole, mayHideBot, mayHoldBot, roleOf } from "./file-role.ts";

export const NOTHING_HANDED_IN = "nothing was handed in";
const MAX_FILES_READ = 500;
const MAX_CANDIDATES = 10;
export const ENEMY_FILE = /(^|\/)(enemy|boss)\b[^/]*$/i;
/** What Canvas puts before the first dot of a file that is handed in again: -1, -2, and in the end a UUID. */
const CANVAS_SUFFIX = /-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\.[^/]*$)/i;

/** The file that a student is graded on. It has a bot, or else the error that it gave. */
export interface Candidate {
  readonly path: string;
  /** All that it is made of, for the record, by path from its own folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The paths in the submission of the other files that it imports. */
  readonly imports: readonly string[];
  readonly loaded?: { readonly bot: Bot; readonly source: Source };
  readonly error?: InputError;
  /** It is an enemy's tree where a bot is wanted, or the reverse. */
  readonly isOtherSide?: boolean;
}

export type Finding =
  | { readonly candidate: Candidate; readonly reason: string }
  | { readonly status: "missing" | "ambiguous"; readonly reason: string };

/** Finds the one bot in a submission. It never guesses between two. */
export async function chooseBot(files: Files, starter: Bot, limit: TimeLimit): Promise<Finding> {
  const { entries, clash } = await withoutRepeats(files.entries);
  if (clash !== undefined)
    return { status: "ambiguous", reason: `the archive holds two different files called ${quote(clash)}` };
  const open = (entry: Entry): Promise<Candidate> => loadForEitherSide(starter.game, entry, files, limit);
  const named = entries.find(({ path }) => path === files.file);
  if (named) return { candidate: await open(named), reason: "" };

  const possible = entries.filter(mayHoldBot);
  if (possible.length > MAX_FILES_READ)
    return { status: "ambiguous", reason: `over ${MAX_FILES_READ} files could be the bot` };
  const byRole = { bot: [], note: [], attempt: [], other: [] } as Record<FileRole, Entry[]>;
  for (const entry of possible) byRole[await roleOf(entry, starter.game)].push(entry);
  const tooMany = [byRole.bot, byRole.note].find(({ length }) => length > MAX_CANDIDATES);
  if (tooMany) return ambiguous(tooMany);

  const loadAll = async (some: readonly Entry[]): Promise<Candidate[]> => {
    const loaded: Candidate[] = [];
    for (const entry of some.slice(0, MAX_CANDIDATES)) loaded.push(await open(entry));
    return loaded;
  };
  const notes = await loadAll(byRole.note);
  const trees = await loadAll(byRole.bot);
  const marked = [...trees.filter(({ isOtherSide }) => !isOtherSide), ...notes.filter(({ loaded }) => loaded)];
  const isStarter = ({ loaded }: Candidate): boolean =>
    loaded !== undefined && botHash(loaded.bot) === botHash(starter);
  const own = marked.filter((candidate) => !isStarter(candidate));
  // With no work of the student's own in sight, a broken file may be it, and its error is then the feedback.
  const broken = own.length > 0 ? [] : [...(await loadAll(byRole.attempt)), ...notes.filter(({ loaded }) => !loaded)];
  const candidates = own.length > 0 ? own : [...marked, ...broken];
  const closed = entries.find(mayHideBot);
  if (closed && own.length === 0) throw new InputError(closed.problem!, closed.path);
  if (candidates.length > 0) {
    const tops = candidates.filter(({ path }) => !candidates.some(({ imports }) => imports.includes(path)));
    const finding = theOnly(tops, candidates);
    return { ...finding, reason: finding.reason || (closed ? `${closed.path} could not be opened` : "") };
  }
  // A submission may hold a tree for each side, so the other side's is looked at only if there is no more.
  if (trees.length > 0) return { candidate: trees[0]!, reason: "" };
  const lack = entries.length > 0 ? `no bot was found among ${namesOf(entries)}` : NOTHING_HANDED_IN;
  return { status: "missing", reason: lack };
}

/** A zip can hold one name twice. `clash` is a name whose files differ, and may be part of the bot. */
async function withoutRepeats(all: readonly Entry[]): Promise<{ entries: Entry[]; clash?: string }> {
  const byPath = new Map<string, Entry>();
  for (const entry of all) {
    const other = byPath.get(entry.path);
    if (!other) byPath.set(entry.path, entry);
    else if (
      mayHoldBot(entry) &&
      (entry.size !== other.size ||
        entry.size > MAX_FILE_BYTES ||
        Buffer.compare(await entry.read(), await other.read()) !== 0)
    )
      return { entries: [], clash: entry.path };
  }
  return { entries: [...byPath.values()] };
}

/** Copies of one tree are one bot. They are pointed out, since they may be several students' taken for one. */
function theOnly([first, ...rest]: readonly Candidate[], all: readonly Candidate[]): Finding {
  const isCopy = ({ loaded }: Candidate): boolean =>
    loaded !== undefined && first?.loaded !== undefined && botHash(loaded.bot) === botHash(first.loaded.bot);
  if (!first || !rest.every(isCopy)) return ambiguous(first ? [first, ...rest] : all);
  return { candidate: first, reason: rest.length > 0 ? `the same tree was also handed in as ${namesOf(rest)}` : "" };
}

function ambiguous(files: readonly { readonly path: string }[]): Finding {
  return { status: "ambiguous", reason: `several files could be the bot: ${namesOf(files)}` };
}

async function loadForEitherSide(game: Game, entry: Entry, files: Files, limit: TimeLimit): Promise<Candidate> {
  const [candidate, other] = [await load(game, entry, files, limit), otherSideOf(game)];
  if (!candidate.error || !other) return candidate;
  const { error } = await load(other, entry, files, limit);
  // A file that is too broken to tell goes by its name.
  const isNamedAsOther = (game.playerSide ? /(^|\/)bot\b[^/]*$/i : ENEMY_FILE).test(entry.path);
  if (faultCountOf(error) >= faultCountOf(candidate.error) + Number(isNamedAsOther)) return candidate;
  const wrong = game.playerSide
    ? "this is a bot, but an enemy's tree is wanted."
    : "this is an enemy's tree, but a bot is wanted.";
  return { ...candidate, isOtherSide: true, error: new InputError(wrong, entry.path) };
}

async function load(game: Game, main: Entry, { importable }: Files, limit: TimeLimit): Promise<Candidate> {
  const { path } = main;
  const files = new Map<string, Uint8Array>();
  const imports: string[] = [];
  async function read(relative: string): Promise<Uint8Array | undefined> {
    const wanted = posix.join(posix.dirname(path), relative);
    const entry = wanted === path ? main : await findImported(wanted, importable());
    if (!entry) return undefined;
    if (entry.size > MAX_FILE_BYTES)
      throw new InputError(`is over the limit of ${MAX_FILE_BYTES / 1024} KiB.`, relative);
    if (entry.path !== path) imports.push(entry.path);
    // A file that cannot be read may be a good one, so that is no error in the bot.
    const bytes = await entry
      .read()
      .catch((error: Error) => Promise.reject(error instanceof InputError ? new HarnessError(error.message) : error));
    files.set(relative, bytes);
    return bytes;
  }
  const name = posix.basename(path);
  try {
    const text = decodeText((await read(name))!);
    if (SCRIPT_FILE.test(name)) {
      const { openScript } = await import("../../sandbox/open-script.ts");
      return {
        path,
        files,
        imports,
        loaded: await openScript(game, name, { label: (part) => part, read }, limit.limitSeconds),
      };
    }
    if (XML_FILE.test(name)) {
      const { openXml } = await import("../../load/xml-tree.ts");
      const { bot, source } = await openXml(game, name, text, includesFrom(read));
      return { path, files, imports, loaded: { bot: playable(bot), source } };
    }
    const source = parseYaml(text, name);
    return { path, files, imports, loaded: { bot: readBot(game, source), source } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, files, imports, error };
  }
}

/** An XML bot may include only files of its own folder, and so of its own submission. */
function includesFrom(read: (relative: string) => Promise<Uint8Array | undefined>): XmlFolder {
  return {
    locate: (includer, path) =>
      /^([/\\]|\w:)/.test(path) ? `/${path}` : posix.join(posix.dirname(includer), path.replaceAll("\\", "/")),
    async read(file) {
      if (/^(\/|\.\.(\/|$))/.test(file)) throw new InputError("it lies outside the bot's folder.");
      const bytes = await read(file);
      return bytes && decodeText(bytes);
    },
  };
}

/** Imports do not follow Canvas's renaming, and on Windows and macOS they work in any letter case. */
async function findImported(wanted: string, attempts: AsyncIterable<readonly Entry[]>): Promise<Entry | undefined> {
  for await (const entries of attempts) {
    const exact = entries.find(({ path }) => path === wanted);
    if (exact) return exact;
    const alike = entries.filter(({ path }) =>
      [path, path.replace(CANVAS_SUFFIX, "")].some((name) => name.toLowerCase() === wanted.toLowerCase()),
    );
    if (alike.length > 1) throw new HarnessError(`its import of ${quote(wanted)} could mean any of ${namesOf(alike)}`);
    if (alike.length === 1) return alike[0];
  }
  return undefined;
}
