import { plural, unknownName } from "../../base/wording.ts";
import { plainNode, subtreeUse } from "../../tree/document.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import type { DeclaredLeaf } from "../declared-leaves.ts";
import { fileStem } from "../formats.ts";
import { checkExpansion } from "../read-tree.ts";
import { type TreeFile, unusedSubtrees } from "../read-tree-file.ts";
import type { Source } from "../source.ts";
import { NAME_ATTRIBUTE } from "./nodes.ts";
import type { Project } from "./project.ts";
import { NodeReader } from "./read-nodes.ts";

export interface XmlTreeFile {
  readonly file: TreeFile;
  /** The leaves that the host lacks. */
  readonly leaves: readonly DeclaredLeaf[];
  /** The host's nodes, and stand-ins for the rest. */
  readonly vocabulary: Vocabulary;
}

/** Throws an `InputError` with all the faults in the project's trees. Warnings are left in the source. */
export function readXml(source: Source, project: Project, host: Vocabulary): XmlTreeFile {
  const { models, root, trees } = project;
  if (trees.size === 0) {
    const count = [...models.values()].filter(({ kind }) => kind).length;
    const model = count > 0 ? ` It only declares ${plural(count, "node")}, for files that include it.` : "";
    source.error(root.at, `this file has no BehaviorTree.${model}`, "no tree");
    source.check();
  }
  const reader = new NodeReader(source, project, host);
  const subtrees = Object.fromEntries(
    [...trees].map(([id, { element }]) => [id, reader.read(element.children[0]!, id)]),
  );
  checkExpansion(source, { tree: plainNode("Success"), params: {}, subtrees });
  const main = mainOf(source, project, subtrees);
  source.check();

  const leaves = [...reader.leaves.values()];
  const unread = [...project.unread, ...reader.unread];
  const file = {
    name: root.attributes[NAME_ATTRIBUTE] ?? fileStem(source.file),
    params: {},
    ...(unread.length > 0 && { unread }),
    ...(main === undefined
      ? { tree: plainNode("parallel", ...unusedSubtrees({ subtrees }).map(subtreeUse)), subtrees, lacksMainTree: true }
      : {
          tree: subtrees[main]!,
          subtrees: unusedSubtrees({ subtrees }).includes(main)
            ? Object.fromEntries(Object.entries(subtrees).filter(([id]) => id !== main))
            : subtrees,
          mainName: main,
        }),
  };
  return { file, leaves, vocabulary: host.with([...leaves.map(({ definition }) => definition), ...reader.obstacles]) };
}

/** The one that the file names, or else its own only tree. A file with none of its own has the only top tree that it includes. */
function mainOf(source: Source, { root, trees }: Project, subtrees: TreeFile["subtrees"]): string | undefined {
  const named = root.attributes["main_tree_to_execute"];
  if (named !== undefined && !trees.has(named))
    source.error(root.at, `main_tree_to_execute: ${unknownName("tree", named, [...trees.keys()])}`);
  const own = [...trees].filter(([, { element }]) => !element.at.file).map(([id]) => id);
  const candidates = own.length > 0 ? own : unusedSubtrees({ subtrees });
  return named ?? (candidates.length === 1 ? candidates[0] : undefined);
}
