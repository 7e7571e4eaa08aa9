import type { Position } from "../base/diagnostic.ts";
import { mapValues } from "../base/map-values.ts";
import { builtInVocabulary } from "../language/built-in.ts";
import type { TreeNode } from "../tree/document.ts";
import type { Tree } from "../tree/tree.ts";
import type { Bot } from "./bot.ts";
import type { Role } from "./role.ts";

/** A tree from "btlab/tree", with nodes of its own. `positionOf` finds a node in its file. */
export function engineBot(
  role: Role,
  { document, vocabulary }: Tree<never>,
  name: string,
  file = name,
  positionOf: (stack: string | undefined) => Position | undefined = () => undefined,
): Bot {
  function placed({ stack, ...node }: TreeNode): TreeNode {
    return { ...node, at: positionOf(stack), children: node.children.map(placed) };
  }
  const { params, subtrees, tree } = document!;
  const message = `this tree was made with "btlab/tree", for a game of its own, so ${role.game.name} cannot play it. A bot imports from "btlab".`;
  return {
    name,
    params,
    tree: placed(tree),
    subtrees: mapValues(subtrees, placed),
    game: role.game,
    role,
    foreign: {
      vocabulary: builtInVocabulary.with(vocabulary.all),
      whyUnplayable: [{ severity: "error", message, file }],
    },
  };
}
