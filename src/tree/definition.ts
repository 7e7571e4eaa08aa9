import type { Agent } from "./agent.ts";
import type { DeclaredOptions, Options, ValuesOf } from "./option.ts";
import type { Status } from "./status.ts";

/** One live node. Its state is in its closure, so its functions may be called on their own. */
export interface Behaviour {
  tick(): Status;
  /** Called only while the node is running, which its parent keeps track of. */
  halt(): void;
}

export type NodeKind = "composite" | "decorator" | "condition" | "action";

/** What a leaf promises about itself, for the linter to reason with. */
export interface Facts {
  /** Every status that it can return. The default is S and F for a condition, and all three for an action. */
  readonly results?: readonly Status[];
  /**
   * By measure, the limit that the measure is under exactly when the leaf succeeds. No leaf can change a measure
   * within a tick, and leaves that share one nest by their limits. A yes-or-no fact has the limit 1.
   */
  readonly when?: Readonly<Record<string, number>>;
  /** The host's field that it writes unless it fails. */
  readonly writes?: string;
}

interface Declaration<Declarations extends DeclaredOptions> {
  readonly name: string;
  /** One line, for the docs and the editor. */
  readonly description: string;
  readonly options?: Declarations;
  /** Other traditions' words for it. They are suggested, never accepted. */
  readonly knownAs?: readonly string[];
  /** Other engines' nodes that it is nearest to but not the same as, each with a sentence on how that one differs. */
  readonly resembles?: Readonly<Record<string, string>>;
  /** A bot's own code defines it, so it may do anything that a leaf can. */
  readonly custom?: boolean;
  facts?(options: ValuesOf<Declarations>): Facts;
}

export interface NodeDefinition<Host extends Agent = Agent> extends Declaration<DeclaredOptions> {
  readonly kind: NodeKind;
  readonly options: DeclaredOptions;
  facts?(options: Options): Facts;
  create(agent: Host, options: Options, children: Behaviour[]): Behaviour;
}

export function defineNode<Host extends Agent, Declarations extends DeclaredOptions>(
  kind: NodeKind,
  declaration: Declaration<Declarations> & {
    create(agent: Host, options: ValuesOf<Declarations>, children: Behaviour[]): Behaviour;
  },
): NodeDefinition<Host> {
  return { kind, options: {}, ...declaration };
}

/** A behaviour with no progress to forget. */
export function stateless(tick: () => Status): Behaviour {
  return { tick, halt: doNothing };
}

export function isLeaf({ kind }: Pick<NodeDefinition, "kind">): boolean {
  return kind === "condition" || kind === "action";
}

export function statusOf(succeeded: boolean): Status {
  return succeeded ? "success" : "failure";
}

function doNothing(): void {}
