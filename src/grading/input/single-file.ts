// A download that is one file, and those beside it that belong with it.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { filesIn } from "../../files/read-file.ts";
import { formatOf, TREE_FILE } from "../../language/formats.ts";
import { withoutExtension } from "../platforms/folders.ts";
import type { Download, ReadOptions } from "./download.ts";
import { type Entry, fileEntry, folderEntries } from "./entries.ts";
import { isSpec, TREE_NAME } from "./file-contents.ts";
import { recognise } from "./recognise.ts";
import type { Attempt } from "./submission.ts";

export async function singleFile(input: string, { isOwnFolder, layout: wanted }: ReadOptions): Promise<Download> {
  const entry = fileEntry(input, basename(input));
  const layout = await recognise([entry], wanted);
  const submission = (await layout.read([entry]))[0]!;
  const attempts = [{ ...submission.attempts[0]!, ...(await fileWithNeighbours(input, isOwnFolder)) }];
  return { name: entry.path, layout, submissions: [{ ...submission, attempts }], ignored: [] };
}

/** A script may import from the folder that it lies in, and a rubric may ask for the spec or the nodes beside a tree. */
export async function fileWithNeighbours(
  input: string,
  isOwnFolder = false,
): Promise<Pick<Attempt, "entries" | "file">> {
  const entry = fileEntry(input, basename(input));
  const entries = (formatOf(input) ?? "YAML") !== "YAML" ? await withMentioned(entry, dirname(input)) : [entry];
  const mayBeOwn = (path: string): boolean =>
    isOwnFolder || TREE_NAME.test(entry.path) || isNamedAfter(basename(path), entry.path);
  for (const path of filesIn(dirname(input), TREE_FILE).filter(mayBeOwn)) {
    const other = fileEntry(path, basename(path));
    if (!entries.some((one) => one.path === other.path) && (await isSpec(other))) entries.push(other);
  }
  const nodes = ["ts", "js"].map((extension) => join(dirname(input), `nodes.${extension}`)).find(existsSync);
  const modules =
    nodes && mayBeOwn(nodes) ? await withMentioned(fileEntry(nodes, basename(nodes)), dirname(input)) : [];
  // A student's nodes may have another name.
  const scripts = isOwnFolder
    ? filesIn(dirname(input), TREE_FILE).filter((path) => formatOf(path) === "TypeScript")
    : [];
  for (const other of [...modules, ...scripts.map((path) => fileEntry(path, basename(path)))])
    if (entries.every(({ path }) => path !== other.path)) entries.push(other);
  return { entries, file: entry.path };
}

/** The folder may be anyone's, and what is taken from it is kept. So only files whose names the code mentions are taken. */
async function withMentioned(first: Entry, folder: string): Promise<Entry[]> {
  let others = folderEntries(folder).filter(
    ({ path, size }) =>
      path !== first.path && size <= MAX_FILE_BYTES && TREE_FILE.test(path) && !/\.ya?ml$/i.test(path),
  );
  const taken = [first];
  for (const { read, size } of taken) {
    const text = size > MAX_FILE_BYTES ? "" : decodeText(await read()).toLowerCase();
    const quoted = Array.from(
      text.matchAll(/(?:from|import|require|path)\s*[(=]?\s*["']([^"'\n]*)["']/g),
      ([, path]) => path!,
    );
    const stems = new Set(quoted.map(stemOf));
    const isMentioned = ({ path }: Entry): boolean => stems.has(stemOf(path.toLowerCase()));
    taken.push(...others.filter(isMentioned));
    others = others.filter((other) => !isMentioned(other));
  }
  return taken;
}

/** An import may leave out an extension or `index`, and does not have the number that Canvas adds. */
function stemOf(path: string): string {
  return path.replace(/\/index\.\w+$|\/index$|\/$/, "").replace(/^.*[\\/]|(-\d+)?\..*$|-\d+$/g, "");
}

/** As `ann-spec.yaml` is after `ann.yaml`. A plain `spec.yaml` goes with any tree. */
function isNamedAfter(spec: string, tree: string): boolean {
  return ["", withoutExtension(tree)].includes(withoutExtension(spec).replace(/[ ._-]?specs?$/i, ""));
}
