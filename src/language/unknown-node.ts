import { matchName, nearestName, quote } from "../base/wording.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { COLON_SLIP, DASH_SLIP, INDENT_SLIP } from "./yaml-slips.ts";

/** Several slips are valid YAML, and show up only as a strange name. */
export function explainUnknownNode(name: string, vocabulary: Vocabulary, subtrees: readonly string[]): string {
  if (name.startsWith("-")) return DASH_SLIP;
  const swallowed = /\s-\s*(\S+)/.exec(name)?.[1];
  if (swallowed) return `the next item, ${quote(swallowed)}, ${INDENT_SLIP}`;
  if (name.includes(":")) return COLON_SLIP;
  if (name.includes(",")) return `${quote(name)} is read as one name. Put a list in brackets: [A, B].`;
  const ours = inOurWords(name, vocabulary);
  if (ours) return `unknown node ${quote(name)}. Here it is called ${ours}.`;
  for (const { name: own, resembles = {} } of vocabulary.definitions) {
    const theirs = matchName(name, Object.keys(resembles));
    if (theirs) return `unknown node ${quote(name)}. The nearest here is ${own}. ${resembles[theirs]}`;
  }
  const nearest = nearestName(name, [...subtrees, ...vocabulary.definitions.map((definition) => definition.name)]);
  return `unknown node ${quote(name)}. ${nearest ? `Did you mean ${nearest}?` : "Check its spelling, or define it under subtrees."}`;
}

/** Our name for what other traditions call this. */
export function inOurWords(name: string, vocabulary: Vocabulary): string | undefined {
  return vocabulary.definitions.find(({ knownAs = [] }) => matchName(name, knownAs))?.name;
}
