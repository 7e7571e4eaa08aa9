import type { Diagnostic } from "../../base/diagnostic.ts";
import { plural, unknownName } from "../../base/wording.ts";
import type { Dialect } from "../../cpp/dialects.ts";
import { plainNode, subtreeUse } from "../../tree/document.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import type { DeclaredLeaf } from "../declared-leaves.ts";
import { fileStem } from "../formats.ts";
import { checkExpansion } from "../read-tree.ts";
import { type TreeFile, unusedSubtrees } from "../read-tree-file.ts";
import type { Source } from "../source.ts";
import { NAME_ATTRIBUTE } from "./nodes.ts";
import type { Element } from "./parse-xml.ts";
import { idOf, type Project } from "./project.ts";
import { NodeReader } from "./read-nodes.ts";
import { refusalsIn } from "./refusals.ts";

/** A project as one dialect reads it. */
export interface XmlReading {
  readonly file: TreeFile;
  readonly dialect: Dialect;
  /** Whether it has nodes that only btlab's engine has. */
  readonly needsEngine: boolean;
  /** The leaves that the host lacks. */
  readonly leaves: readonly DeclaredLeaf[];
  /** The host's nodes, and stand-ins for the rest. */
  readonly vocabulary: Vocabulary;
  readonly warnings: readonly Diagnostic[];
}

/** Throws an `InputError` with all the faults in the project's trees. */
export function readXml(written: Source, project: Project, dialect: Dialect, host: Vocabulary): XmlReading {
  const { models, root } = project;
  const source = written.fork();
  const trees = new Map(project.trees.map((tree) => [idOf(tree), tree]));
  if (dialect.version === 3) for (const tree of project.trees.toReversed()) trees.set(idOf(tree), tree);
  if (trees.size === 0) {
    const count = [...models.values()].filter(({ kind }) => kind).length;
    const model = count > 0 ? ` It only declares ${plural(count, "node")}, for files that include it.` : "";
    source.error(root.at, `this file has no BehaviorTree.${model}`, "no tree");
    source.check();
  }
  const reader = new NodeReader(source, project, trees, dialect, host);
  const subtrees = Object.fromEntries([...trees].map(([id, { children }]) => [id, reader.read(children[0]!, id)]));
  checkExpansion(source, { tree: plainNode("Success"), params: {}, subtrees });
  const main = mainOf(source, root, trees, subtrees);
  source.check();

  const leaves = [...reader.leaves.values()];
  const unread = [
    ...project.unread.filter(({ version = dialect.version }) => version === dialect.version),
    ...reader.unread,
    ...refusalsIn(project, trees, dialect),
  ];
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
  const vocabulary = host.with([...leaves.map(({ definition }) => definition), ...reader.standIns]);
  return { file, dialect, needsEngine: reader.needsEngine, leaves, vocabulary, warnings: source.diagnostics };
}

/** The one that the file names, or else its own only tree. A file with none of its own has the only top tree that it includes. */
function mainOf(
  source: Source,
  root: Element,
  trees: ReadonlyMap<string, Element>,
  subtrees: TreeFile["subtrees"],
): string | undefined {
  const named = root.attributes["main_tree_to_execute"];
  if (named !== undefined && !trees.has(named))
    source.error(root.at, `main_tree_to_execute: ${unknownName("tree", named, [...trees.keys()])}`);
  const own = [...trees].filter(([, { at }]) => !at.file).map(([id]) => id);
  const candidates = own.length > 0 ? own : unusedSubtrees({ subtrees });
  return named ?? (candidates.length === 1 ? candidates[0] : undefined);
}
