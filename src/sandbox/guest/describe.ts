import { type Child, nodeOf } from "../../tree/builder.ts";
import type { BotDefinition, BotNode, CustomLeaf } from "./builder.ts";

/** A node as a bot file holds it, and beside it where each part was made. */
export interface Origin {
  stack?: string;
  parts: Record<string, Origin>;
}

export interface Description {
  readonly data: unknown;
  readonly origin: Origin;
  readonly leaves: readonly { readonly name: string; readonly kind: CustomLeaf["kind"]; readonly stack?: string }[];
}

const MAX_NODES = 20_000;

/** What a bot's file exports, as the data of a YAML bot, and its own leaves in the same order as in the description. */
export function describeTree(exported: unknown): { description: Description; ownLeaves: CustomLeaf[] } {
  const { tree, ...rest } = (
    typeof exported === "object" && exported !== null && "tree" in exported ? exported : { tree: exported }
  ) as BotDefinition;
  const names = new Map<unknown, string>();
  const leaves: BotNode[] = [];
  const subtrees: Record<string, unknown> = {};
  const subtreeOrigins: Record<string, Origin> = {};
  let nodeCount = 0;

  /** Two different things of one name, as a function that makes leaves gives, are numbered. */
  function nameOf(node: BotNode): string {
    let name = node.type;
    for (let copy = 2; [...names.values()].includes(name); copy++) name = `${node.type} ${copy}`;
    names.set(node, name);
    return name;
  }

  function write(child: Child<never>): [unknown, Origin] {
    const node: BotNode = nodeOf(child);
    if (++nodeCount > MAX_NODES) throw new RangeError("the tree is too large.");
    const { stack, type } = node;
    if (node.leaf && !names.has(node)) leaves.push({ ...node, type: nameOf(node) });
    if (node.subtree && !names.has(node)) {
      const name = nameOf(node);
      [subtrees[name], subtreeOrigins[name]] = write(node.subtree);
    }
    if (names.has(node)) return [names.get(node), { stack, parts: {} }];
    const parts = node.children.map(write);
    const children = { parts: Object.fromEntries(parts.map(([, origin], index) => [index, origin])) };
    const body = { ...node.options, ...(parts.length > 0 && { children: parts.map(([data]) => data) }) };
    return [{ [type]: body }, { stack, parts: { [type]: { parts: { children } } } }];
  }

  const [root, rootOrigin] = write(tree);
  const description: Description = {
    data: { ...rest, tree: root, subtrees },
    origin: { parts: { tree: rootOrigin, subtrees: { parts: subtreeOrigins } } },
    leaves: leaves.map(({ type, leaf, stack }) => ({ name: type, kind: leaf!.kind, stack })),
  };

  return { description, ownLeaves: leaves.map(({ leaf }) => leaf!) };
}
