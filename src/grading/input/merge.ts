// Work that arrives after the first download.
import { InputError } from "../../base/diagnostic.ts";
import { idFinder } from "../../files/cells.ts";
import type { Game } from "../../game/contract.ts";
import { type Download, readDownload } from "./download.ts";
import { type Entry, withZipsOpened } from "./entries.ts";
import { isSpec, mayHoldBot, roleOf } from "./file-role.ts";
import type { Submission } from "./submission.ts";

/** What is new or changed in the second download takes its student's place, and is late unless its platform says otherwise. */
export async function withLateWork(first: Download, path: string, game: Game, out: string): Promise<Download> {
  const byId = new Map(first.submissions.map((submission) => [submission.id, submission]));
  const findIds = idFinder(byId.keys());
  const second = await readDownload(path, {
    out,
    layout: first.layout.name === "folders" ? "folders" : undefined,
    isKnownId: (name) => findIds(name).length > 0,
  });
  const isAlike = second.layout === first.layout;
  if (!isAlike && second.layout.name !== "folders")
    throw new InputError(
      `this is ${second.layout.description}, and the first is ${first.layout.description}, so their ids need not be the same people's.`,
      path,
    );
  const ignored = [...first.ignored, ...second.ignored];
  for (const submission of second.submissions) {
    const before = byId.get(isAlike ? submission.id : (findIds(submission.id)[0] ?? submission.id));
    if (before && (await holdsAll(before.entries, ownFiles(submission, before)))) continue;
    const named = submission.entries.filter((entry) => entry.path === (submission.file ?? entry.path));
    const holds = before ? await whatIsIn(named, game) : "a tree";
    if (holds === "neither") {
      ignored.push(...named.map((entry) => `${before!.student}'s ${entry.path}`));
      continue;
    }
    const late = second.layout.name === "canvas" ? submission.late : true;
    const identity = isAlike || !before ? submission : { ...before, handedInAt: undefined };
    const earlier = [...(submission.earlier ?? []), ...(before?.entries ?? []), ...(before?.earlier ?? [])];
    const { entries, file } = holds === "a tree" ? submission : withAdded(named, before!);
    byId.set(identity.id, { ...identity, entries, file, earlier, late });
  }
  return { layout: first.layout, submissions: [...byId.values()], ignored };
}

/** A report that comes late must not take the place of the tree that came on time. */
async function whatIsIn(entries: readonly Entry[], game: Game): Promise<"a tree" | "a spec" | "neither"> {
  try {
    const files = await withZipsOpened(entries);
    for (const file of files) if (mayHoldBot(file) && (await roleOf(file, game)) !== "other") return "a tree";
    for (const file of files) if (await isSpec(file)) return "a spec";
    return "neither";
  } catch {
    // What cannot be opened may be a tree, and is flagged when it is graded.
    return "a tree";
  }
}

function withAdded(entries: readonly Entry[], before: Submission): Submission {
  const kept = before.entries.filter(({ path }) => !entries.some((entry) => entry.path === path));
  return { ...before, entries: [...entries, ...kept] };
}

/** A file that is given alone comes with its neighbours, which it may import. Those are the student's only if they were before. */
function ownFiles({ entries, file }: Submission, before: Submission): readonly Entry[] {
  const known = new Set([file, ...before.entries.map(({ path }) => path)]);
  return file === undefined ? entries : entries.filter(({ path }) => known.has(path));
}

async function holdsAll(earlier: readonly Entry[], later: readonly Entry[]): Promise<boolean> {
  // A file that cannot be read is flagged when it is graded.
  const bytesOf = (entry: Entry): Promise<Uint8Array> => entry.read().catch(() => new Uint8Array());
  const byPath = new Map(earlier.map((entry) => [entry.path, entry]));
  for (const entry of later) {
    const other = byPath.get(entry.path);
    if (other?.size !== entry.size) return false;
    if (Buffer.compare(await bytesOf(entry), await bytesOf(other)) !== 0) return false;
  }
  return true;
}
