// Which of a student's files holds the nodes that they have written.
import { posix } from "node:path";
import { asFault } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import { NOT_WRITTEN } from "../../lab/conform/conform.ts";
import { bundleNodes } from "../../sandbox/bundle.ts";
import type { Files } from "./attempts.ts";
import { type Entry, namesOf } from "./entries.ts";
import { findImported, isNamed } from "./find-bot.ts";

const NAMES = ["ts", "js", "mts", "mjs"].map((extension) => `nodes.${extension}`);
const MAX_FILES_READ = 50;
const NODE_EXPORT = new RegExp(
  String.raw`^[ \t]*export\s+(function|const)\s+(${REPLACEABLE_NODES.map(({ name }) => name).join("|")})\b`,
  "gm",
);

export function isModule(path: string): boolean {
  return /(?<!\.d)\.m?[jt]s(\.txt)?$/i.test(path);
}

/** The latest module, first, and the files that it imports. */
export async function findNodes(files: Files): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  const main = await mainModule(files);
  if (!main) return found;
  async function read(relative: string): Promise<Uint8Array | undefined> {
    const path = posix.join(posix.dirname(main!.path), relative);
    const entry = path === main!.path ? main : await findImported(path, files.importable());
    if (entry && entry.size <= MAX_FILE_BYTES) found.set(path, await entry.read());
    return found.get(path);
  }
  await read(posix.basename(main.path));
  // Its mistakes are reported when it is marked.
  await bundleNodes(posix.basename(main.path), { label: (path) => path, read }).catch(asFault);
  return found;
}

/** In the latest attempt that has one: the file that has the handout's name, unless that is untouched, or else the only one with nodes. */
async function mainModule(files: Files): Promise<Entry | undefined> {
  let untouched: Entry | undefined;
  for await (const entries of files.importable()) {
    const named = theOnly(entries.filter(({ path }) => NAMES.some((name) => isNamed(path, name))));
    if (named && (await progressIn(named)) !== "stubs") return named;
    untouched ??= named;
    const written: Entry[] = [];
    for (const entry of entries.filter(({ path }) => isModule(path)).slice(0, MAX_FILES_READ))
      if ((await progressIn(entry)) === "written") written.push(entry);
    if (written.length > 0) return theOnly(written);
  }
  return untouched;
}

async function progressIn({ read, size }: Entry): Promise<"no nodes" | "stubs" | "written"> {
  const text = size > MAX_FILE_BYTES ? "" : decodeText(await read());
  const count = text.match(NODE_EXPORT)?.length;
  if (count === undefined) return "no nodes";
  return count === text.split(NOT_WRITTEN).length - 1 ? "stubs" : "written";
}

function theOnly(entries: readonly Entry[]): Entry | undefined {
  // What a compiler made of the file is not a second one.
  const typed = entries.filter(({ path }) => /ts(\.txt)?$/i.test(path));
  const [only, other] = typed.length > 0 ? typed : entries;
  if (other) throw new HarnessError(`several files could be its nodes: ${namesOf(entries)}`);
  return only;
}
