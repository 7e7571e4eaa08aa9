import { factsAbout } from "../../analysis/flow.ts";
import { InputError } from "../../base/diagnostic.ts";
import type { Random } from "../../base/random.ts";
import type { ActionGroup, Leaves } from "../../game/extras.ts";
import { coreVocabulary } from "../../tree/core.ts";
import { needsNoOptions, type NodeKind } from "../../tree/definition.ts";
import { plainNode, type TreeNode } from "../../tree/document.ts";
import type { NumberOption } from "../../tree/option.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

/** Makes random pieces of tree from a game's own leaves. Those with a required option are left out. */
export class Parts {
  readonly random: Random;
  readonly #vocabulary: Vocabulary;
  readonly #conditions: readonly TreeNode[];
  readonly #actions: readonly ActionGroup[];

  constructor(vocabulary: Vocabulary, random: Random, given?: Leaves) {
    const leaves = (kind: NodeKind): TreeNode[] =>
      vocabulary.definitions
        .filter((definition) => definition.kind === kind && !coreVocabulary.definitions.includes(definition))
        .filter(needsNoOptions)
        .map(({ name }) => plainNode(name));
    this.random = random;
    this.#vocabulary = vocabulary;
    this.#conditions = given?.conditions ?? leaves("condition");
    this.#actions = given?.actions ?? [{ share: 1, trees: leaves("action") }];
    if (this.#actions[0]!.trees.length === 0)
      throw new InputError("evolution needs an action whose options all have defaults, and this game has none.");
  }

  action(): TreeNode {
    let draw = this.random.next();
    const { trees } = this.#actions.find(({ share }) => (draw -= share) < 0) ?? this.#actions.at(-1)!;
    return trees.length === 1 ? trees[0]! : this.random.pick(trees);
  }

  /** In a game with no conditions, an action stands in for one. */
  guard(): TreeNode {
    const { random } = this;
    const condition = random.pick(this.#conditions) ?? this.action();
    const guard = random.next() < 0.5 ? this.tuned(condition) : condition;
    return random.next() < 0.2 ? plainNode("not", guard) : guard;
  }

  /** A guard that is about the same thing as its action, by the facts that they declare, is the likelier. */
  guardedAction(): TreeNode {
    const { random } = this;
    const action = this.action();
    if (random.next() < 0.3) return action;
    const quantitiesOf = (node: TreeNode): string[] => Object.keys(factsAbout(node, this.#vocabulary).when ?? {});
    const related = this.#conditions.filter(
      (condition) =>
        this.isTunable(condition) && quantitiesOf(condition).some((one) => quantitiesOf(action).includes(one)),
    );
    return plainNode(
      "sequence",
      related.length > 0 && random.next() < 0.6 ? this.tuned(random.pick(related)) : this.guard(),
      action,
    );
  }

  isTunable(node: TreeNode): boolean {
    return this.#numberOptions(node).length > 0;
  }

  /** Scales one of its numbers by up to two either way, and keeps two digits. */
  tuned(node: TreeNode): TreeNode {
    if (!this.isTunable(node)) return node;
    const { random } = this;
    const [name, option] = random.pick(this.#numberOptions(node));
    const factor = 1 + random.next();
    const scaled = (Number(node.options[name] ?? option.default) || 0.1) * (random.next() < 0.5 ? factor : 1 / factor);
    const rounded = option.whole ? Math.round(scaled) : Number(scaled.toPrecision(2));
    return {
      ...node,
      options: { ...node.options, [name]: Math.min(Number(option.max), Math.max(option.min, rounded)) },
    };
  }

  #numberOptions({ type }: TreeNode): [string, NumberOption][] {
    return Object.entries(this.#vocabulary.get(type).options).flatMap(([name, option]): [string, NumberOption][] =>
      option.type === "number" && option.max !== "children" ? [[name, option]] : [],
    );
  }
}
