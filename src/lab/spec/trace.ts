import type { Explorable } from "../../analysis/explore/model.ts";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { HarnessError } from "../../base/errors.ts";
import { Random } from "../../base/random.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import type { Observer } from "../../tree/agent.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants, nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { obstacleOf, standIn } from "../../tree/stand-in.ts";
import { LETTERS, type Status, STATUSES } from "../../tree/status.ts";
import { Tree } from "../../tree/tree.ts";
import { Vocabulary } from "../../tree/vocabulary.ts";
import { lettersIn } from "./repeats.ts";

/** All that decides a trace, besides the tree. */
export interface Scripting {
  /** Each leaf's letters, by its name, its label or its signature. A subtree can be scripted too. */
  readonly script: Readonly<Record<string, string>>;
  readonly seed: number;
  readonly draws: readonly number[];
  /** Gives each leaf by its signature. */
  readonly exact: boolean;
}

export interface TracedTick {
  /** As a spec file writes it: `Attack:R halt:Patrol => R`. */
  readonly line: string;
  /** By the index of the node: its letter, or that it was halted. */
  readonly notes: ReadonlyMap<number, string>;
  /** Each result and halt, by the id of its node. */
  readonly marks: readonly (readonly [id: string, what: Status | "halted"])[];
}

/** A node was reached that has no script, or cannot be ticked at all. */
export class CannotTick extends HarnessError {}

/** Ticks a tree whose host's leaves are played by a script, for as long as it is asked to. */
export function* trace(
  { root, vocabulary }: Explorable,
  { script, seed, draws, exact }: Scripting,
  tickSeconds: number,
): Generator<TracedTick, never> {
  const lettersOf = new Map(Object.entries(script).map(([name, letters]) => [scriptKey(name), letters]));
  const signatures = signaturesOf(root, vocabulary);
  const leafNames = new Set([...signatures.keys()].map((leaf) => scriptKey(nameOf(leaf))));
  const standIns = new Map<string, NodeDefinition>();
  const names = new Map<number, string>();

  /** In an exact case, a leaf's name is never taken for a label or a subtree. */
  function scriptedAs(node: ExpandedNode): string | undefined {
    const [signature, own] = [signatures.get(node), nameOf(node)];
    const isFree = (name: string | undefined): boolean =>
      name !== undefined && !(exact && leafNames.has(scriptKey(name)));
    const candidates = [isFree(node.label) && node.label, signature, (signature !== undefined || isFree(own)) && own];
    return candidates.find((name): name is string => typeof name === "string" && lettersOf.has(scriptKey(name)));
  }

  function recast(node: ExpandedNode): ExpandedNode {
    const name = node.subtree || node.children.length === 0 ? scriptedAs(node) : undefined;
    const obstacle = name === undefined ? obstacleOf(node, vocabulary) : undefined;
    const runsItself =
      name === undefined && !obstacle && (node.children.length > 0 || isBuiltIn(vocabulary.get(node.type)));
    if (!runsItself || node.children.length === 0)
      names.set(
        node.index,
        (exact && signatures.get(node)) || (name ?? (runsItself ? node.label : undefined) ?? nameOf(node)),
      );
    if (runsItself) return { ...node, children: node.children.map(recast) };
    // The prefix keeps a label such as "sequence" from hiding a node type.
    const type = `scripted:${obstacle ? node.index : scriptKey(name ?? nameOf(node))}`;
    const problem = obstacle ?? `${nameOf(node)} was ticked, but has no script. Give it letters under "script".`;
    standIns.set(
      type,
      scriptedLeaf(
        type,
        name && lettersOf.get(scriptKey(name)),
        obstacle && node.at ? `line ${node.at.line}: ${problem}` : problem,
      ),
    );
    return { ...node, type, options: {}, subtree: undefined, children: [] };
  }

  // A subtree that is tested alone has a use at the root, under the id of the main tree's own root.
  const uses = new Set(descendants(root).flatMap(({ index, subtree }) => (subtree ? index : [])));
  const cast = recast(root);
  let events: string[] = [];
  let notes = new Map<number, string>();
  let marks: TracedTick["marks"][number][] = [];
  const observer: Observer = {
    ticked({ id, index }, status) {
      notes.set(index, LETTERS[status]);
      if (!uses.has(index)) marks.push([id, status]);
      if (names.has(index)) events.push(`${names.get(index)}:${LETTERS[status]}`);
    },
    halted({ id, index }) {
      notes.set(index, notes.has(index) ? "R, then halted" : "halted");
      if (!uses.has(index)) marks.push([id, "halted"]);
      if (names.has(index)) events.push(`halt:${names.get(index)}`);
    },
  };
  const stream = new Random(seed, 0);
  let drawn = 0;
  const options = { observer, random: () => draws[drawn++] ?? stream.next(), tickSeconds };
  // The host's fields need a game to read, so here they are ordinary keys.
  const agent = new Tree(cast, new Vocabulary([...vocabulary.all, ...standIns.values()])).createAgent(
    undefined,
    options,
  );
  for (let tick = 0; ; tick++) {
    [events, notes, marks] = [[], new Map(), []];
    const result = LETTERS[agent.tickAt(tick * tickSeconds)];
    yield { line: [...events, "=>", result].join(" "), notes, marks };
  }
}

/** Every use of a leaf takes its turn from the one list of letters. With none, being ticked is the `problem`. */
function scriptedLeaf(type: string, letters: string | undefined, problem: string): NodeDefinition {
  const left = lettersIn(letters ?? "").reverse();
  function tick(): Status {
    while (left.length > 1 && left.at(-1)!.count <= 0) left.pop();
    const turn = left.at(-1);
    if (!turn) throw new CannotTick(problem);
    turn.count--;
    return STATUSES.find((status) => LETTERS[status] === turn.letter)!;
  }
  return standIn(type, { tick });
}
