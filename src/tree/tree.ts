import { mix } from "../base/mix.ts";
import { Agent, type AgentOptions } from "./agent.ts";
import { compile, type Compiled } from "./compile.ts";
import type { TreeDocument } from "./document.ts";
import { type ExpandedNode, keyedNodes } from "./expand.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A tree that is ready to tick. It holds no state, so any number of agents can share it. */
export class Tree<Context = unknown> {
  readonly root: ExpandedNode;
  readonly vocabulary: Vocabulary;
  /** @internal As it was written, for a tree from `buildTree` or `parseTree`. */
  readonly document: TreeDocument | undefined;
  /** For agents without an observer, and for those with one. */
  readonly #compiled: Compiled[] = [];
  #agentCount = 0;
  #shape: number | undefined;

  constructor(root: ExpandedNode, vocabulary: Vocabulary, document?: TreeDocument) {
    this.document = document;
    this.root = root;
    this.vocabulary = vocabulary;
  }

  /** `context` is what the agent's leaves are given. */
  createAgent<Own extends Context>(context: Own, options: AgentOptions = {}): Agent<Own> {
    const isObserved = options.observer !== undefined;
    const compiled = (this.#compiled[Number(isObserved)] ??= compile(this.root, this.vocabulary, isObserved));
    return new Agent(this, compiled, context, options.seed ?? this.#agentCount++, options);
  }

  /** @internal A hash of the nodes' types and places. Saved progress fits any tree of the same shape. */
  get shape(): number {
    return (this.#shape ??= keyedNodes(this.root)
      .flatMap(({ children, type }) => Array.from(`${type} ${children.length}`))
      .reduce((hash, character) => mix(hash + character.charCodeAt(0)), 0));
  }
}
