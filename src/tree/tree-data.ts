// A tree without its code, as JSON. `language/read-tree-data.ts` reads it back.
import { coreVocabulary } from "./core.ts";
import { type Facts, factsOf, type NodeDefinition } from "./definition.ts";
import { descendants, type TreeDocument, type TreeNode } from "./document.ts";
import { keyedNodes } from "./expand.ts";
import { defaultOf } from "./option.ts";
import type { Tree } from "./tree.ts";

export interface DefinitionData extends Pick<
  NodeDefinition,
  "name" | "kind" | "description" | "options" | "failsQuietly"
> {
  /** By the JSON of the options that it has in the tree. */
  readonly facts: Readonly<Record<string, Facts>>;
}

export interface TreeData extends TreeDocument {
  /** The nodes that are not built in. */
  readonly definitions: readonly DefinitionData[];
}

export function isOwn(definition: NodeDefinition): boolean {
  return coreVocabulary.find(definition.name) !== definition;
}

/** A stack holds paths on the user's machine, so it is left out unless it is asked for. */
export function treeData(built: Tree<never>, hasStacks = false): TreeData {
  const { document, root, vocabulary } = built;
  const { params, subtrees, tree } = document!;
  const bare = ({ children, label, options, stack, subtree, type }: TreeNode): TreeNode => ({
    type,
    subtree,
    options,
    label,
    stack: hasStacks ? stack : undefined,
    children: children.map(bare),
  });
  const written = [tree, ...Object.values(subtrees)].flatMap(descendants).filter(({ subtree }) => !subtree);
  const expanded = keyedNodes(root);

  function describe(definition: NodeDefinition): DefinitionData {
    const { description, failsQuietly, kind, name } = definition;
    const uses = expanded.filter(({ type }) => type === name);
    const options = Object.entries(definition.options).map(([key, option]) => [
      key,
      { ...option, default: defaultOf(option, uses[0]?.children.length ?? 0) },
    ]);
    const facts = uses.map((use) => [JSON.stringify(use.options), factsOf(definition, use.options)]);
    return {
      name,
      kind,
      description,
      failsQuietly,
      options: Object.fromEntries(options),
      facts: Object.fromEntries(facts),
    };
  }
  return {
    tree: bare(tree),
    params,
    subtrees: Object.fromEntries(Object.entries(subtrees).map(([name, node]) => [name, bare(node)])),
    definitions: [...new Set(written.map(({ type }) => vocabulary.get(type)))].filter(isOwn).map(describe),
  };
}
