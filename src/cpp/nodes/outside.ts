// Stand-ins for the nodes whose code only the user's program has.
import { AGAIN, type CppDefinition, define, type Result } from "../definition.ts";

export const OUTSIDE_LEAF = define({
  kind: "action",
  tick: (node) => node.tickOutside(),
  halt: (node) => node.haltOutside(),
});

/** A move of an unknown branch is a result, or `[2]` to tick its second child, or `[-2]` to reset that child. */
export function childMovedBy(move: string): number | undefined {
  return move.startsWith("[") ? Number(move.slice(1, -1)) : undefined;
}

/** It may tick and reset its children in any order, and give any of these results. It leaves no child running when it stops. */
export function unknownBranch(kind: "composite" | "decorator", results: readonly Result[]): CppDefinition {
  return define({
    kind,
    forgets: true,
    memory: { heard: "" },
    tick(node) {
      const { memory } = node;
      const places = Array.from({ length: node.childCount }, (_, child) => child + 1);
      const moves = [...results, ...places.map((place) => `[${place}]`), ...places.map((place) => `[-${place}]`)];
      const move = node.choose(moves, node.isResumed ? memory.heard : node.status());
      const place = childMovedBy(move);
      memory.heard = "";
      if (place === undefined) {
        if (move !== "running") node.resetChildren();
        return move as Result;
      }
      if (place < 0) node.resetChild(-place - 1);
      else memory.heard = node.tickChild(place - 1);
      return AGAIN;
    },
    halt(node) {
      node.haltOutside();
      node.resetChildren();
    },
  });
}
