import type { Agent } from "./agent.ts";
import type { DeclaredOptions, Options, ValuesOf } from "./option.ts";
import type { Status } from "./status.ts";

export type NodeKind = "composite" | "decorator" | "condition" | "action";

/** What a node promises about itself, for the linter to reason with. A node that promises nothing may do anything. */
export interface Facts {
  /** For a leaf: every status that it can return. The default is S and F for a condition, and all three for an action. */
  readonly results?: readonly Status[];
  /**
   * For a leaf: by quantity, the limit that the quantity is under exactly when the leaf succeeds. No leaf can change a
   * quantity within a tick, and leaves that share one nest by their limits. A yes-or-no fact has the limit 1.
   */
  readonly when?: Readonly<Record<string, number>>;
  /** For a condition: turns `when` round, so that it succeeds exactly when the quantity is not under the limit. */
  readonly isNegated?: boolean;
  /** For a leaf: unless it fails, it gives an order that replaces any given earlier in the tick. */
  readonly givesOrder?: boolean;
  /** For a decorator: what it may return after each result of its child, and without ticking the child. */
  readonly after?: Readonly<Record<Status | "nothing", readonly Status[]>>;
  /** For a composite: how it goes through its children. */
  readonly order?: "reactive" | "memory" | "stepwise" | "random" | "parallel";
  /** For a composite: the result that moves on to the next child. That is success in a sequence, and failure in a selector. */
  readonly onward?: "success" | "failure";
}

/** `Subject` is what the node works on: the agent's context for a leaf, and otherwise its child or its children. */
export interface Declaration<Subject, Declared extends DeclaredOptions, Progress, Result, Context = unknown> {
  readonly name: string;
  /** One line, for the docs and the editor. */
  readonly description?: string;
  readonly options?: Declared;
  /** Other traditions' words for it. They are suggested, never accepted. */
  readonly knownAs?: readonly string[];
  /** Other engines' nodes that it is nearest to but not the same as, each with a sentence on how that one differs. */
  readonly resembles?: Readonly<Record<string, string>>;
  readonly facts?: (options: ValuesOf<Declared>) => Facts;
  /** For an action: if it fails when it was not running, it has done nothing. `btlab diff` then ignores the attempt. */
  readonly failsQuietly?: boolean;
  /** @internal It only passes results on as its facts say, so a table of jumps can stand in for it. */
  readonly onlyRoutes?: boolean;
  /** Called before the first tick of each run. What it returns is the run's progress, which is saved as JSON. */
  readonly start?: (subject: Subject, options: ValuesOf<Declared>, agent: Agent<Context>) => Progress;
  /** Keeps the progress from run to run, so that `start` is called only once for each agent. */
  readonly keepsProgress?: boolean;
  /** `signal` is for actions. It aborts if the run is halted. */
  readonly tick: (
    subject: Subject,
    options: ValuesOf<Declared>,
    agent: Agent<Context>,
    progress: Progress,
    signal: AbortSignal,
  ) => Result;
  /** Called if the node is abandoned while it is running, after its running children have been halted. */
  readonly halt?: (subject: Subject, options: ValuesOf<Declared>, agent: Agent<Context>, progress: Progress) => void;
}

/** A declaration of any kind, as vocabularies hold it. */
export interface NodeDefinition extends Declaration<unknown, DeclaredOptions, unknown, unknown> {
  readonly kind: NodeKind;
  readonly description: string;
  readonly options: DeclaredOptions;
  readonly takesSignal?: boolean;
  /** A bot's own code defines it, so it may do anything that a leaf can. */
  readonly custom?: boolean;
  /** It is someone's own code, and the engine must not cover for a halt that it forgets. */
  readonly haltsItsChildren?: boolean;
  /** A tree's file declared it by name alone, so its options are whatever is written. */
  readonly takesAnyOptions?: boolean;
  /** Why btlab's engine cannot tick it. */
  readonly obstacle?: string;
  /** It is there for trees that were read from XML, and is offered nowhere. */
  readonly unlisted?: boolean;
  /** It may tick a child more than once in a tick. */
  readonly loops?: boolean;
}

export function isLeaf({ kind }: Pick<NodeDefinition, "kind">): boolean {
  return kind === "condition" || kind === "action";
}

export function factsOf({ facts }: NodeDefinition, options: Options): Facts {
  return facts?.(options) ?? {};
}

export function needsNoOptions({ options }: NodeDefinition): boolean {
  return Object.values(options).every((option) => option.default !== undefined);
}
