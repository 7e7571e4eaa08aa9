import { posix } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { quote } from "../../base/wording.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Role } from "../../game/role.ts";
import type { Source } from "../../language/source.ts";
import { errorOf, readInRoles } from "../../load/open-tree.ts";
import { GIVEN_SPECS } from "../criteria/spec-cases.ts";
import type { TimeLimit } from "../time-limit.ts";
import type { Files } from "./attempts.ts";
import { type Entry, namesOf, NOT_KEPT } from "./entries.ts";
import { type Contents, contentsOf, isSpec, mayHideBot, mayHoldBot, roleNamedBy } from "./file-contents.ts";

export const NOTHING_HANDED_IN = "nothing was handed in";
const MAX_FILES_READ = 500;
const MAX_CANDIDATES = 10;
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
  /** It is for another role than the one that is wanted. */
  readonly isOtherRole?: boolean;
}

export type Finding =
  | { readonly candidate: Candidate; readonly reason: string }
  | { readonly status: "missing" | "ambiguous"; readonly reason: string };

/** The file that is named, or else the only tree. It never guesses between two. */
export async function chooseBot(files: Files, starter: Bot, limit: TimeLimit, wanted?: string): Promise<Finding> {
  const { entries, clash } = await withoutRepeats(files.entries);
  if (clash !== undefined)
    return { status: "ambiguous", reason: `the archive holds two different files called ${quote(clash)}` };
  const open = (entry: Entry): Promise<Candidate> => load(starter.role, entry, files, limit);
  const named =
    files.file === undefined
      ? entries.filter(({ path }) => isNamed(path, wanted))
      : entries.filter(({ path }) => path === files.file);
  if (named.length > 1) return ambiguous(named);
  if (named.length === 1) return { candidate: await open(named[0]!), reason: "" };

  const possible = entries.filter(mayHoldBot);
  if (possible.length > MAX_FILES_READ)
    return { status: "ambiguous", reason: `over ${MAX_FILES_READ} files could be the bot` };
  const byContents = { bot: [], note: [], attempt: [], other: [] } as Record<Contents, Entry[]>;
  for (const entry of possible) byContents[await contentsOf(entry, starter.role)].push(entry);
  const tooMany = [byContents.bot, byContents.note].find(({ length }) => length > MAX_CANDIDATES);
  if (tooMany) return ambiguous(tooMany);

  const loadAll = async (some: readonly Entry[]): Promise<Candidate[]> => {
    const loaded: Candidate[] = [];
    for (const entry of some.slice(0, MAX_CANDIDATES)) loaded.push(await open(entry));
    return loaded;
  };
  const notes = await loadAll(byContents.note);
  const trees = await loadAll(byContents.bot);
  const marked = [...trees.filter(({ isOtherRole }) => !isOtherRole), ...notes.filter(({ loaded }) => loaded)];
  const isStarter = ({ loaded }: Candidate): boolean =>
    loaded !== undefined && botHash(loaded.bot) === botHash(starter);
  const own = marked.filter((candidate) => !isStarter(candidate));
  // With no work of the student's own in sight, a broken file may be it, and its error is then the feedback.
  const broken =
    own.length > 0 ? [] : [...(await loadAll(byContents.attempt)), ...notes.filter(({ loaded }) => !loaded)];
  const candidates = own.length > 0 ? own : [...marked, ...broken];
  const closed = entries.find(mayHideBot);
  if (closed && own.length === 0) throw new InputError(closed.problem!, closed.path);
  if (candidates.length > 0) {
    const tops = candidates.filter(({ path }) => !candidates.some(({ imports }) => imports.includes(path)));
    const finding = theOnly(tops, candidates);
    return { ...finding, reason: finding.reason || (closed ? `${closed.path} could not be opened` : "") };
  }
  // A submission may hold a tree for each role, so another role's is looked at only if there is no more.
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

export function withoutCanvasSuffix(path: string): string {
  return path.replace(CANVAS_SUFFIX, "");
}

/** In any folder or letter case, and with or without the number that Canvas adds. */
export function isNamed(path: string, wanted: string | undefined): boolean {
  const forms = [path, withoutCanvasSuffix(path)].map((form) => `/${form.toLowerCase().replace(/\.txt$/, "")}`);
  return wanted !== undefined && forms.some((form) => form.endsWith(`/${wanted.toLowerCase()}`));
}

async function load(role: Role, main: Entry, { importable }: Files, limit: TimeLimit): Promise<Candidate> {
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
    const given = {
      text: decodeText((await read(name))!),
      folder: { label: (part: string) => part, read },
      cpuLimitSeconds: limit.limitSeconds,
    };
    const [own, other] = await readInRoles(role, name, { given });
    if ("bot" in own && !own.bot.foreign) return { path, files, imports, loaded: own };
    // A tree that is valid in no role goes by its file's name.
    const isOtherRole = other !== undefined || (roleNamedBy(path, role.game) ?? role) !== role;
    return { path, files, imports, error: errorOf(own, other, name), isOtherRole };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, files, imports, error };
  }
}

/** Imports do not follow Canvas's renaming, and on Windows and macOS they work in any letter case. */
export async function findImported(
  wanted: string,
  attempts: AsyncIterable<readonly Entry[]>,
): Promise<Entry | undefined> {
  for await (const entries of attempts) {
    const exact = entries.find(({ path }) => path === wanted);
    if (exact) return exact;
    const alike = entries.filter(({ path }) =>
      [path, withoutCanvasSuffix(path)].some((name) => name.toLowerCase() === wanted.toLowerCase()),
    );
    if (alike.length > 1) throw new HarnessError(`its import of ${quote(wanted)} could mean any of ${namesOf(alike)}`);
    if (alike.length === 1) return alike[0];
  }
  return undefined;
}

/** A student's own spec files. A tree that is handed in again with none keeps those of the earlier attempts. */
export async function findOwnSpecs(latest: Files): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  for (let files: Files | undefined = latest; files && found.size === 0; files = await files.before()) {
    // The handout had copies of the instructor's.
    for (const entry of files.entries.filter(({ path }) => posix.basename(posix.dirname(path)) !== GIVEN_SPECS))
      if (await isSpec(entry)) found.set(entry.path, await entry.read());
    if (found.size === 0 && files.entries.some(({ path }) => path === NOT_KEPT))
      throw new HarnessError("this folder did not keep any spec that was handed in. Name the download again");
  }
  return found;
}
