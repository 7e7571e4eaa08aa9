import { matchName, nearestName, quote } from "../base/wording.ts";
import { isLeaf } from "../tree/definition.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { COLON_SLIP, DASH_SLIP, INDENT_SLIP, missingColon } from "./yaml-slips.ts";

/** Several slips are valid YAML, and show up only as a strange name. */
export function explainUnknownNode(name: string, vocabulary: Vocabulary, subtrees: readonly string[]): string {
  if (name.startsWith("-")) return DASH_SLIP;
  const words = name.split(/\s+/);
  const first = vocabulary.find(words[0]!);
  if (words.length > 1 && first && !isLeaf(first)) return missingColon(words[0]!);
  if (words.length > 1 && words.every((word) => vocabulary.find(word) ?? matchName(word, subtrees)))
    return `${quote(name)} is read as one name. Put a comma between them: [${words.join(", ")}].`;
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
