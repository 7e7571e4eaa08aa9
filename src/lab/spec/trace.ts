import { HarnessError } from "../../base/errors.ts";
import { nameKey } from "../../base/name-key.ts";
import { Random } from "../../base/random.ts";
import type { Observer } from "../../tree/agent.ts";
import { coreVocabulary } from "../../tree/core.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { standIn } from "../../tree/stand-in.ts";
import { LETTERS, type Status, STATUSES } from "../../tree/status.ts";
import { Tree } from "../../tree/tree.ts";
import { Vocabulary } from "../../tree/vocabulary.ts";

/** Each leaf's letters, by its name or its label. A subtree can be scripted too. */
export type LeafResults = Readonly<Record<string, string>>;

export interface TracedTick {
  /** As a spec file writes it: `Attack:R halt:Patrol => R`. */
  readonly line: string;
  /** By the index of the node: its letter, or that it was halted. */
  readonly notes: ReadonlyMap<number, string>;
}

export class UnscriptedLeaf extends HarnessError {}

/** Ticks a tree whose host's leaves are played by a script, for as long as it is asked to. */
export function* trace(
  tree: ExpandedNode,
  vocabulary: Vocabulary,
  script: LeafResults,
  seed: number,
  tickSeconds: number,
): Generator<TracedTick, never> {
  const lettersOf = new Map(Object.entries(script).map(([name, letters]) => [nameKey(name), letters]));
  const standIns = new Map<string, NodeDefinition>();

  function recast(node: ExpandedNode): ExpandedNode {
    const isBranch = !node.subtree && node.children.length > 0;
    const name = [node.label, node.type].find(
      (candidate) => candidate !== undefined && lettersOf.has(nameKey(candidate)),
    );
    if (isBranch || (name === undefined && (node.subtree ?? coreVocabulary.find(node.type)))) {
      return { ...node, children: node.children.map(recast) };
    }
    // The prefix keeps a label such as "sequence" from hiding a node type.
    const type = `scripted:${nameKey(name ?? node.type)}`;
    standIns.set(type, scriptedLeaf(type, name ?? node.type, lettersOf.get(nameKey(name ?? node.type))));
    return { ...node, type, label: name ?? node.type, options: {}, subtree: undefined, children: [] };
  }

  const cast = recast(tree);
  const names = new Map(
    descendants(cast).map((node) => [node, node.children.length > 0 ? undefined : (node.label ?? node.type)]),
  );
  let events: string[] = [];
  let notes = new Map<number, string>();
  const observer: Observer = {
    ticked(node, status) {
      notes.set(node.index, LETTERS[status]);
      if (names.get(node)) events.push(`${names.get(node)}:${LETTERS[status]}`);
    },
    halted(node) {
      notes.set(node.index, notes.has(node.index) ? "R, then halted" : "halted");
      if (names.get(node)) events.push(`halt:${names.get(node)}`);
    },
  };
  const stream = new Random(seed, 0);
  const options = { observer, random: () => stream.next(), tickSeconds };
  // The host's fields need a game to read, so here they are ordinary keys.
  const agent = new Tree(cast, new Vocabulary([...vocabulary.definitions, ...standIns.values()])).createAgent(
    undefined,
    options,
  );
  for (let tick = 0; ; tick++) {
    events = [];
    notes = new Map();
    const result = LETTERS[agent.tickAt(tick * tickSeconds)];
    yield { line: [...events, "=>", result].join(" "), notes };
  }
}

/** Every use of a leaf takes its turn from the one list of letters. */
function scriptedLeaf(type: string, name: string, letters = ""): NodeDefinition {
  const results = Array.from(letters.toUpperCase()).flatMap((letter) =>
    STATUSES.filter((status) => LETTERS[status] === letter),
  );
  let turn = 0;
  function tick(): Status {
    if (results.length === 0)
      throw new UnscriptedLeaf(`${name} was ticked, but has no script. Give it letters under "script".`);
    return results[Math.min(turn++, results.length - 1)]!;
  }
  return standIn(type, { tick });
}
