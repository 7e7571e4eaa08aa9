import { coreVocabulary } from "../tree/core.ts";
import type { NodeDefinition } from "../tree/definition.ts";
import { CPP_NODES } from "./xml/nodes.ts";

/** The nodes that need no game: ours, and those that only a tree from XML has. */
export const builtInVocabulary = coreVocabulary.with(CPP_NODES);

const BUILT_IN = new Set(builtInVocabulary.all);

export function isBuiltIn(definition: NodeDefinition): boolean {
  return BUILT_IN.has(definition);
}
