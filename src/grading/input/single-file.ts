// A download that is one file, and those beside it that belong with it.
import { basename, dirname } from "node:path";
import { filesIn } from "../../files/read-file.ts";
import { XML_FILE, YAML_FILE } from "../../files/references.ts";
import { SCRIPT_FILE } from "../../load/load-bots.ts";
import type { Download, ReadOptions } from "./download.ts";
import { type Entry, fileEntry, folderEntries, isZip } from "./entries.ts";
import { isSpec, TREE_NAME } from "./file-role.ts";
import { withoutExtension } from "./layouts/folders.ts";
import { recognise } from "./recognise.ts";

export async function singleFile(input: string, { isOwnFolder, layout: wanted }: ReadOptions): Promise<Download> {
  const entry = fileEntry(input, basename(input));
  const layout = await recognise([entry], wanted);
  const [identity] = await layout.read([entry]);
  // A script may import from the folder that it lies in, and a rubric may ask for the spec beside a tree.
  const beside =
    SCRIPT_FILE.test(input) || XML_FILE.test(input)
      ? folderEntries(dirname(input)).filter(({ path }) => path !== entry.path)
      : filesIn(dirname(input), YAML_FILE)
          .filter((path) => basename(path) !== entry.path)
          .map((path) => fileEntry(path, basename(path)));
  const isOwn = async (other: Entry): Promise<boolean> =>
    isOwnFolder ||
    TREE_NAME.test(entry.path) ||
    isNamedAfter(other.path, entry.path) ||
    !(isZip(other.path) || (await isSpec(other)));
  const entries = [entry];
  for (const other of beside) if (await isOwn(other)) entries.push(other);
  return { layout, submissions: [{ ...identity!, entries, file: entry.path }], ignored: [] };
}

/** As `ann-spec.yaml` is after `ann.yaml`. A plain `spec.yaml` goes with any tree. */
function isNamedAfter(spec: string, tree: string): boolean {
  return ["", withoutExtension(tree)].includes(withoutExtension(spec).replace(/[ ._-]?specs?$/i, ""));
}
