import { posix } from "node:path";
import { looksLikeBotScript, SCRIPT_FILE } from "../../batch/load-bots.ts";
import { InputError } from "../../formats/diagnostic.ts";
import { parseYaml } from "../../formats/parse-yaml.ts";
import { readBot } from "../../formats/read-bot.ts";
import type { Source } from "../../formats/source.ts";
import { decodeText, MAX_FILE_BYTES } from "../../formats/text.ts";
import { listed, quote, shorten } from "../../formats/wording.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import { type Entry, withZipsOpened } from "./entries.ts";
import type { Submission } from "./submissions.ts";

const DATA_FILE = /\.(ya?ml|json)(\.txt)?$/i;
/** A bot may also hide under these names, but they are no sign of one. */
const PLAIN_FILE = /(\.txt|^[^.]*)$/i;
/** What `btlab init` and `btlab run` put beside a bot. */
const NOT_THE_BOT = /(^|\/)((schemas|levels|results)\/|(rubric|spec|package|package-lock|tsconfig)(-\d+)?\.[^/]+$)/i;
const MAX_FILES_READ = 500;
const MAX_CANDIDATES = 10;

/** The file that a student is graded on. It has a bot, or else the error that it gave. */
export interface Candidate {
  readonly path: string;
  /** All that it is made of, for the record, by path from its own folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly loaded?: { readonly bot: Bot; readonly source: Source };
  readonly error?: InputError;
}

export type Finding =
  { readonly candidate: Candidate } | { readonly status: "missing" | "ambiguous"; readonly reason: string };

/** Finds the one bot in a submission. It never guesses between two. */
export async function findBot(submission: Submission, starter: Bot): Promise<Finding> {
  const { file } = submission;
  const isAtHand = submission.entries.some(({ path }) => path === file);
  const entries = isAtHand ? submission.entries : await withZipsOpened(submission.entries);
  if (file !== undefined) {
    const named = entries.filter(({ path }) => path === file || path.endsWith(`/${file}`));
    const chosen = named.find(({ path }) => path === file) ?? (named.length === 1 ? named[0] : undefined);
    if (chosen) return { candidate: await load(chosen, entries) };
    return {
      status: "ambiguous",
      reason: `the override's file, ${quote(file)}, is not exactly one of ${names(entries)}`,
    };
  }

  const possible = entries.filter(({ path }) =>
    [DATA_FILE, SCRIPT_FILE, PLAIN_FILE].some((kind) => kind.test(posix.basename(path))),
  );
  if (possible.length > MAX_FILES_READ)
    return { status: "ambiguous", reason: `over ${MAX_FILES_READ} files could be the bot` };
  const plausible: Entry[] = [];
  for (const entry of possible)
    if (entry.size <= MAX_FILE_BYTES && looksLikeBot(entry.path, decodeText(await entry.read()))) plausible.push(entry);
  // With nothing that looks right, a file of the right type is the attempt, and its error is the feedback.
  const tried =
    plausible.length > 0
      ? plausible
      : possible.filter(({ path }) => (DATA_FILE.test(path) || SCRIPT_FILE.test(path)) && !NOT_THE_BOT.test(path));
  if (tried.length === 0)
    return {
      status: "missing",
      reason: entries.length > 0 ? `no bot was found among ${names(entries)}` : "nothing was handed in",
    };
  if (tried.length > MAX_CANDIDATES)
    return { status: "ambiguous", reason: `several files could be the bot: ${names(tried)}` };

  const candidates: Candidate[] = [];
  for (const entry of tried) candidates.push(await load(entry, entries));
  const distinct = withoutCopies(candidates, starter);
  return distinct.length === 1
    ? { candidate: distinct[0]! }
    : { status: "ambiguous", reason: `several files could be the bot: ${names(distinct)}` };
}

function looksLikeBot(path: string, text: string): boolean {
  if (SCRIPT_FILE.test(path)) return looksLikeBotScript(text);
  const hasKey = (key: string): boolean => new RegExp(`(^|[{,])[ \\t]*["']?${key}["']? *:`, "im").test(text);
  const isOtherKind = ["cases", "criteria", "map", "properties"].some(hasKey) || /^health *:/im.test(text);
  return hasKey("tree") && !isOtherKind && !/(^|\/)readme[^/]*$/i.test(path);
}

/** Leaves out repeats of one bot, what another candidate imports, and the untouched starter if there is anything else. */
function withoutCopies(candidates: readonly Candidate[], starter: Bot): Candidate[] {
  const isImported = (part: Candidate): boolean =>
    candidates.some(
      (other) =>
        other.files.size > part.files.size &&
        other.files.has(posix.relative(posix.dirname(`/${other.path}`), `/${part.path}`)),
    );
  const byHash = new Map<unknown, Candidate>();
  for (const candidate of candidates.filter((one) => !isImported(one)).toReversed())
    byHash.set(candidate.loaded ? botHash(candidate.loaded.bot) : candidate, candidate);
  if (byHash.size > 1) byHash.delete(botHash(starter));
  return [...byHash.values()].toReversed();
}

async function load({ path }: Entry, entries: readonly Entry[]): Promise<Candidate> {
  const files = new Map<string, Uint8Array>();
  async function read(relative: string): Promise<Uint8Array | undefined> {
    const entry = entries.find((candidate) => candidate.path === posix.join(posix.dirname(path), relative));
    if (entry && entry.size > MAX_FILE_BYTES)
      throw new InputError(`is over the limit of ${MAX_FILE_BYTES / 1024} KiB.`, relative);
    if (entry) files.set(relative, await entry.read());
    return files.get(relative);
  }
  const name = posix.basename(path);
  try {
    const text = decodeText((await read(name))!);
    if (SCRIPT_FILE.test(name))
      return {
        path,
        files,
        loaded: await (await import("../../batch/scripts.ts")).openScript(name, { label: (part) => part, read }),
      };
    const source = parseYaml(text, name);
    return { path, files, loaded: { bot: readBot(source), source } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, files, error };
  }
}

function names(files: readonly { readonly path: string }[]): string {
  return listed([...files.slice(0, 6).map(({ path }) => shorten(path, 100)), ...(files.length > 6 ? ["others"] : [])]);
}
