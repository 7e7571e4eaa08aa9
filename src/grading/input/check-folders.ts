import { InputError } from "../../base/diagnostic.ts";
import { listSome, quote } from "../../base/wording.ts";
import { withoutExtension } from "../platforms/folders.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { archiveEntries, isArchive, MAX_ARCHIVE_BYTES } from "./archives.ts";
import type { Entry } from "./entries.ts";
import { contentsOf, isNamedAsTree, mayHoldBot, TREE_NAME } from "./file-contents.ts";
import type { Submission } from "./submission.ts";

/** With more folders than this, they are students. */
const MAX_SECTIONS = 40;
/** With more files than this beside it, a `bot.yaml` is the work of a student who did not rename it. */
const MAX_DRAFTS = 8;
/** Enough to tell a section from a student. This is outside anyone's time limit, so no submission may make it long. */
const MAX_FILES_READ = 20;
const OVERRULE = "If each name is one student's after all, give --layout folders.";

function entriesOf({ attempts }: Submission): readonly Entry[] {
  return attempts[0]!.entries;
}

/** Refuses what may be one student's folder, whose drafts would each be graded as a student. */
export function checkNotDrafts(submissions: readonly Submission[]): void {
  const loose = submissions.flatMap((one) => entriesOf(one).filter(({ path }) => withoutExtension(path) === one.id));
  const unnamed = loose.find(({ path }) => TREE_NAME.test(path));
  if (unnamed && loose.length >= submissions.length && submissions.length <= MAX_DRAFTS) {
    throw new InputError(
      `${quote(unnamed.path)} does not say whose work it is. If this is one student's folder, name the file to grade. ${OVERRULE}`,
    );
  }
}

/** Refuses folders and files that do not seem to be one for each student. Reading them that way would merge or misname students. */
export async function checkFolders(submissions: readonly Submission[]): Promise<void> {
  const names =
    submissions.length === 1
      ? entriesOf(submissions[0]!).map(({ path }) => withoutExtension(path))
      : submissions.map(({ id }) => id);
  const numbered = names.filter((name) => /\(\d+\)$/.test(name) && names.includes(name.replace(/ ?\(\d+\)$/, "")));
  // One or two in a class are a file that was saved twice.
  if (numbered.length > 0 && numbered.length >= names.length / 3) {
    throw new InputError(
      `names such as ${quote(numbered[0])} are numbered copies, as Google Drive makes them, and do not say whose work they are. Name each file or folder after its student. ${OVERRULE}`,
    );
  }
  if (submissions.length > MAX_SECTIONS) return;

  const found: FolderLayout[] = [];
  // A submission that cannot be opened is flagged later, on its own.
  for (const submission of submissions) found.push(await layoutOf(entriesOf(submission)).catch(() => ONE_STUDENT));
  // No student is in two sections, so a name that recurs, such as "starter", is a part of each student's work.
  const all = found.flatMap(({ holders }) => holders);
  const isOwnName = (name: string): boolean =>
    all.indexOf(name) === all.lastIndexOf(name) && !/^(v|version|attempt|try)?[ _-]?\d{1,2}$/i.test(name);
  const contents = found.map(({ holders, kind }) =>
    kind === "a download" || holders.filter(isOwnName).length > 1 ? kind : "one student",
  );
  const count = (kind: FolderLayout["kind"]): number => contents.filter((one) => one === kind).length;
  const areSections =
    count("a download") > 0 ||
    count("folders of bots") >= submissions.length / 2 ||
    (submissions.length > 1 && count("one student") === 0);
  if (!areSections) return;
  const sections = submissions.filter((_, index) => contents[index] !== "one student").map(({ id }) => quote(id));
  throw new InputError(
    `${listSome(sections, 4)} would each be graded as one student, but seem to hold several, as a section does. Grade one at a time. ${OVERRULE}`,
  );
}

interface FolderLayout {
  readonly kind: "one student" | "a download" | "folders of bots" | "loose bots";
  /** The names of the folders and files that hold bots. */
  readonly holders: readonly string[];
}

const ONE_STUDENT: FolderLayout = { kind: "one student", holders: [] };

async function layoutOf(entries: readonly Entry[]): Promise<FolderLayout> {
  const opened = withoutWrappers(await openedIfOneArchive(entries));
  for (const layout of PLATFORMS) {
    const claimed = layout.claim(opened);
    if (claimed.length > opened.length / 2 && (await layout.read(claimed)).length > 1)
      return { kind: "a download", holders: [] };
  }
  const bots: string[] = [];
  const depthOf = ({ path }: Entry): number => path.split("/").length;
  const likeliest = opened
    .filter((entry) => isArchive(entry.path) || mayHoldBot(entry))
    .toSorted((a, b) => Number(isNamedAsTree(b)) - Number(isNamedAsTree(a)) || depthOf(a) - depthOf(b));
  for (const entry of likeliest.slice(0, MAX_FILES_READ))
    if (isArchive(entry.path) || (await contentsOf(entry)) === "bot") bots.push(entry.path);
  const loose = bots.filter((path) => !path.includes("/"));
  if (loose.some((path) => /^(bot|enemy)\b|\.m?[jt]s$/i.test(path))) return ONE_STUDENT;
  const holders = new Set(bots.map((path) => withoutExtension(path.split("/")[0]!)));
  return { kind: loose.length > 0 ? "loose bots" : "folders of bots", holders: [...holders] };
}

function withoutWrappers(entries: readonly Entry[]): readonly Entry[] {
  const top = `${entries[0]?.path.split("/")[0]}/`;
  if (entries.length === 0 || !entries.every(({ path }) => path.startsWith(top))) return entries;
  return withoutWrappers(entries.map((entry) => ({ ...entry, path: entry.path.slice(top.length) })));
}

async function openedIfOneArchive(entries: readonly Entry[]): Promise<readonly Entry[]> {
  const [only] = entries;
  if (entries.length !== 1 || !isArchive(only!.path) || only!.size > MAX_ARCHIVE_BYTES) return entries;
  return archiveEntries(await only!.read(), only!.path, MAX_ARCHIVE_BYTES);
}
