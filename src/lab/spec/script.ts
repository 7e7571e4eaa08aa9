// What a trace is given, and what it gives, whichever engine ticks the tree.
import type { Written } from "../../analysis/explore/xml/witness.ts";
import { scriptKey } from "../../analysis/signature.ts";
import { HarnessError } from "../../base/errors.ts";
import type { Result } from "../../cpp/definition.ts";
import type { ActionStyle } from "../../cpp/dialect-names.ts";
import { nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { lettersIn } from "./repeats.ts";

/** All that decides a trace, besides the tree. */
export interface Scripting extends Partial<Written> {
  /** Each leaf's letters, by its name, its label or its signature. A subtree can be scripted too. */
  readonly script: Readonly<Record<string, string>>;
  readonly seed: number;
  readonly draws: readonly number[];
  /** Gives each leaf by its signature. */
  readonly exact: boolean;
  readonly actions?: ActionStyle;
  /** These two are only for btlab's engine. After the last of the times, ticks have their usual length. */
  readonly from?: object;
  readonly times?: readonly number[];
}

export interface TracedTick {
  /** As a spec file writes it: `Attack:R halt:Patrol => R`. */
  readonly line: string;
  /** By the index of the node: its letter, or that it was halted. */
  readonly notes: ReadonlyMap<number, string>;
  /** Each result and halt, by the id of its node. */
  readonly marks: readonly (readonly [id: string, what: Result | "halted"])[];
  /** For a tree from XML: the main blackboard as the tick leaves it. */
  readonly blackboard?: Readonly<Record<string, number | string>>;
}

/** A node was reached that has no script, or cannot be ticked at all. */
export class CannotTick extends HarnessError {}

/** BehaviorTree.CPP would throw. */
export class LibraryThrows extends CannotTick {
  /** The leaves of that tick so far, as a line has them. */
  readonly before: string;
  readonly marks: TracedTick["marks"];

  constructor(message: string, before: string, marks: TracedTick["marks"]) {
    super(message);
    this.before = before;
    this.marks = marks;
  }
}

export function lacksScript(name: string): string {
  return `${name} was ticked, but has no script. Give it letters under "script".`;
}

/** A case's script, as it is used up. */
export class Script {
  readonly #left: Map<string, ReturnType<typeof lettersIn>>;
  readonly #signatures: ReadonlyMap<ExpandedNode, string>;
  readonly #takenNames: ReadonlySet<string>;

  constructor({ exact, script }: Scripting, signatures: ReadonlyMap<ExpandedNode, string>) {
    this.#left = new Map(
      Object.entries(script).map(([name, letters]) => [scriptKey(name), lettersIn(letters).reverse()]),
    );
    this.#signatures = signatures;
    // In an exact case, a leaf's name is never taken for a label or a subtree.
    this.#takenNames = new Set(exact ? [...signatures.keys()].map((leaf) => scriptKey(nameOf(leaf))) : []);
  }

  /** The name under which it has letters for a node, if it has any. */
  nameFor(node: ExpandedNode): string | undefined {
    const [signature, own] = [this.#signatures.get(node), nameOf(node)];
    const isFree = (name: string | undefined): boolean => name !== undefined && !this.#takenNames.has(scriptKey(name));
    const candidates = [isFree(node.label) && node.label, signature, (signature !== undefined || isFree(own)) && own];
    return candidates.find((name): name is string => typeof name === "string" && this.#left.has(scriptKey(name)));
  }

  /** Every use of a name takes its turn from the one list of letters. The last repeats. */
  take(name: string): string | undefined {
    const left = this.#left.get(scriptKey(name)) ?? [];
    while (left.length > 1 && left.at(-1)!.count <= 0) left.pop();
    const turn = left.at(-1);
    if (turn) turn.count--;
    return turn?.letter;
  }
}
