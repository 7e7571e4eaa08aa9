import { signaturesOf } from "../../analysis/signature.ts";
import type { TreeTick } from "../../game/replay.ts";
import type { OpenedRecording } from "../../language/read-recording.ts";
import { descendants } from "../../tree/document.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { eventOf, type RecordedPart } from "../../tree/recording.ts";

interface Pattern extends Omit<TreeTick, "blackboard"> {
  /** The actions that did not fail, in words. */
  readonly doing: string;
}

/** A tick in which the agent began to do something else. */
export interface Change {
  readonly tick: number;
  readonly doing: string;
  readonly isAfterBreak: boolean;
}

/** Any tick of a recording, by its place among those that were kept. */
export class RecordedTicks {
  readonly times: readonly number[];
  readonly changes: Change[] = [];
  readonly hasErrors: boolean;
  readonly #ticks: readonly { pattern: Pattern; part: RecordedPart; offset: number }[];

  constructor({ parts, tree: { root, vocabulary } }: OpenedRecording) {
    const [nodes, signatures] = [descendants(root), signaturesOf(root, vocabulary)];
    const uses = nodes.filter(({ subtree }) => subtree);
    const withUses = (node: ExpandedNode): ExpandedNode[] => [
      node,
      ...uses.filter((use) => withoutSubtrees(use) === node),
    ];
    const shownAs = nodes.map((node) => withUses(node).map(({ index }) => index));

    function patternOf(events: readonly number[]): Pattern {
      const [statuses, halted, deeds] = [new Map() as TreeTick["statuses"], [] as number[], [] as string[]];
      for (const { index, what } of events.map(eventOf)) {
        const node = nodes[index]!;
        if (what === "halted") halted.push(...shownAs[index]!);
        else for (const shown of shownAs[index]!) statuses.set(shown, what === "unfinished" ? "error" : what);
        if (what === "unfinished") deeds.push(`${node.type} did not finish its tick`);
        else if (
          (what === "success" || what === "running") &&
          !node.subtree &&
          vocabulary.get(node.type).kind === "action"
        )
          deeds.push(node.label ?? signatures.get(node)!);
      }
      return { statuses, halted, doing: deeds.join(", ") || "nothing" };
    }

    this.times = parts.flatMap(({ times }) => times);
    this.#ticks = parts.flatMap((part) => {
      const patterns = part.patterns.map(patternOf);
      return part.ticks.map((pattern, offset) => ({ pattern: patterns[pattern]!, part, offset }));
    });
    for (const [tick, { offset, part, pattern }] of this.#ticks.entries()) {
      const isAfterBreak = offset === 0 && part.isAfterBreak;
      if (isAfterBreak || pattern.doing !== this.changes.at(-1)?.doing)
        this.changes.push({ tick, doing: pattern.doing, isAfterBreak });
    }
    this.hasErrors = parts.some(({ patterns }) =>
      patterns.some((events) => eventOf(events.at(-1)!).what === "unfinished"),
    );
  }

  readonly statusesAt = (tick: number): TreeTick["statuses"] => this.#ticks[tick]!.pattern.statuses;

  at(tick: number): TreeTick {
    const { offset, part, pattern } = this.#ticks[tick]!;
    const written = part.writes.filter(([when]) => when <= offset).map(([, key, value]) => [key, value] as const);
    return { ...pattern, blackboard: [...new Map(written)] };
  }
}
