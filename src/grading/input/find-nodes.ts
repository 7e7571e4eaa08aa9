// Which of a student's files holds the nodes that they have written.
import { posix } from "node:path";
import { asFault } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import { bundleNodes } from "../../sandbox/bundle.ts";
import { STUB_HEADER, stubOf } from "../criteria/node-stubs.ts";
import type { Files } from "./attempts.ts";
import { type Entry, namesOf } from "./entries.ts";
import { findImported, isNamed, withoutCanvasSuffix } from "./find-bot.ts";

const NAMES = ["ts", "js", "mts", "mjs"].map((extension) => `nodes.${extension}`);
const MAX_FILES_READ = 50;
const NODE_EXPORT = new RegExp(
  String.raw`^[ \t]*export\s+(function|const)\s+(${REPLACEABLE_NODES.map(({ name }) => name).join("|")})\b`,
  "m",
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

/** The latest file that has the handout's name. If there is none, or it is as it was handed out, the only other one with nodes. */
async function mainModule(files: Files): Promise<Entry | undefined> {
  let named: Entry | undefined;
  const modules: Entry[] = [];
  for await (const entries of files.importable()) {
    named ??= theOnly(entries.filter(({ path }) => hasHandoutsName(path)));
    if (named && !isUntouched(await textOf(named))) return named;
    modules.push(...entries.filter(({ path }) => isModule(path)));
  }
  const written: Entry[] = [];
  for (const entry of modules.slice(0, MAX_FILES_READ)) {
    const text = await textOf(entry);
    if (NODE_EXPORT.test(text) && !/^[ \t]*export\s+default\b/m.test(text) && !isUntouched(text)) written.push(entry);
  }
  const versions = groupBy(written, ({ path }) => withoutCanvasSuffix(path));
  return theOnly(Array.from(versions.values(), ([latest]) => latest!)) ?? named;
}

export function hasHandoutsName(path: string): boolean {
  return NAMES.some((name) => isNamed(path, name));
}

async function textOf({ read, size }: Entry): Promise<string> {
  return size > MAX_FILE_BYTES ? "" : decodeText(await read());
}

function isUntouched(text: string): boolean {
  const [own, ...handedOut] = [text, STUB_HEADER, ...REPLACEABLE_NODES.map(stubOf)].map((one) =>
    one.replace(/\s/g, ""),
  );
  return own !== "" && handedOut.reduce((rest, part) => rest.replace(part, ""), own!) === "";
}

function theOnly(entries: readonly Entry[]): Entry | undefined {
  // What a compiler made of the file is not a second one.
  const typed = entries.filter(({ path }) => /ts(\.txt)?$/i.test(path));
  const [only, other] = typed.length > 0 ? typed : entries;
  if (other) throw new HarnessError(`several files could be its nodes: ${namesOf(entries)}`);
  return only;
}
