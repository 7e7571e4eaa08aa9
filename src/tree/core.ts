import * as composites from "./composites.ts";
import type { NodeType } from "./declare.ts";
import * as decorators from "./decorators.ts";
import type { NodeDefinition } from "./definition.ts";
import * as leaves from "./leaves.ts";
import { Vocabulary } from "./vocabulary.ts";

export function definitionsOf(types: readonly NodeType[]): NodeDefinition[] {
  return types.map(({ definition }) => definition);
}

/** Every node that the three files export, in the order in which they were declared. */
export const coreVocabulary = new Vocabulary(
  definitionsOf(
    [composites, decorators, leaves].flatMap<NodeType>(Object.values).toSorted((a, b) => a.serial - b.serial),
  ),
);
