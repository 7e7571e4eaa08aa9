import { matchName, nearestName, quote } from "../base/wording.ts";
import { isLeaf } from "../tree/definition.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { DASH_TYPO, INDENT_TYPO, missingColon, missingSpace } from "./yaml-typos.ts";

/** Several typos are valid YAML, and show up only as a strange name. `line` is the one on which the name starts. */
export function explainUnknownNode(
  name: string,
  line: string,
  vocabulary: Vocabulary,
  subtrees: readonly string[],
): string {
  const typo = explainTypo(
    name,
    line,
    vocabulary,
    (word) => vocabulary.find(word) !== undefined || matchName(word, subtrees) !== undefined,
  );
  if (typo) return typo;
  const ours = inOurWords(name, vocabulary);
  if (ours) return `unknown node ${quote(name)}. Here it is called ${ours}.`;
  for (const { name: own, resembles = {} } of vocabulary.definitions) {
    const theirs = matchName(name, Object.keys(resembles));
    if (theirs) return `unknown node ${quote(name)}. The nearest here is ${own}. ${resembles[theirs]}`;
  }
  const nearest = nearestName(name, [...subtrees, ...vocabulary.definitions.map((definition) => definition.name)]);
  return `unknown node ${quote(name)}. ${nearest ? `Did you mean ${nearest}?` : "Check its spelling, or define it under subtrees."}`;
}

function explainTypo(
  name: string,
  line: string,
  vocabulary: Vocabulary,
  isKnown: (word: string) => boolean,
): string | undefined {
  if (name.startsWith("-")) return DASH_TYPO;
  const words = name.split(/\s+/);
  const [first = "", second] = words;
  const definition = vocabulary.find(first);
  if (second && definition && !isLeaf(definition)) return missingColon(first);
  // YAML joins a plain line to the one before it.
  if (second && !line.includes(`${first} ${second}`) && !line.includes("[")) {
    if (!/^\s*-/.test(line)) return `${quote(first)} needs a dash: start its line with "- ".`;
    return second === "-"
      ? `the next item, ${quote(words[2])}, ${INDENT_TYPO}`
      : `${quote(second)}, on the next line, needs a dash: start it with "- ", in line with this one's.`;
  }
  const [, leaf = ""] = /^(\w+) *[({]/.exec(name) ?? [];
  const option = Object.keys(vocabulary.find(leaf)?.options ?? {})[0];
  if (option) return `options go after a colon, in braces: write "${leaf}: { ${option}: ... }".`;
  if (name.includes(":")) return missingSpace(name);
  if (/^[^,]*,$/.test(name)) return "an item after a dash ends with its line. Remove the comma.";
  if (name.includes(",")) return `${quote(name)} is read as one name. Put a list in brackets: [A, B].`;
  const parts = name.split(/[\s;]+/);
  if (parts.length > 1 && parts.every(isKnown))
    return `${quote(name)} is read as one name. Put a comma between them: [${parts.join(", ")}].`;
  return undefined;
}

/** Our name for what other traditions call this. */
export function inOurWords(name: string, vocabulary: Vocabulary): string | undefined {
  return vocabulary.definitions.find(({ knownAs = [] }) => matchName(name, knownAs))?.name;
}
