import { PLAYER } from "../support/game.ts";
import { readAnyTree } from "../../src/game/read-bot.ts";
import { Source } from "../../src/language/source.ts";
import { subjectOf } from "../../src/load/subject.ts";

const numbered = (stem) => Array.from({ length: 101 }, (_, index) => `${stem}${index}`);
const LEAVES = { conditions: numbered("C"), actions: numbered("A") };

/** A tree as data, over the conditions C0, C1 and so on, and the actions A0, A1 and so on. */
export function treeOf(tree, subtrees, leaves = LEAVES) {
  return subjectOf("tree", readAnyTree(PLAYER, new Source("tree", { leaves, tree, subtrees })));
}

/** Trees of 100 pairs of a condition and an action, each beside itself with one change. */
export function hundredPairs() {
  const pairs = (type) => Array.from({ length: 100 }, (_, index) => ({ [type]: [`C${index}`, `A${index}`] }));
  return [
    ["sequence", "selector"],
    ["memorySequence", "selector"],
    ["selector", "sequence"],
  ].flatMap(([outer, inner]) =>
    [
      { change: "another last action", index: 99, pair: ["C99", "A100"], verdict: "refuted" },
      { change: "another condition", index: 70, pair: ["C100", "A70"], verdict: "refuted" },
      { change: "a harmless change", index: 50, pair: [{ not: { not: "C50" } }, "A50"], verdict: "proved" },
    ].map(({ change, index, pair, verdict }) => ({
      what: `${outer} with ${change}`,
      before: treeOf({ [outer]: pairs(inner) }),
      after: treeOf({ [outer]: pairs(inner).with(index, { [inner]: pair }) }),
      verdict,
    })),
  );
}
