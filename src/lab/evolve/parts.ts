import { factsAbout } from "../../analysis/flow.ts";
import type { Random } from "../../base/random.ts";
import type { ActionGroup } from "../../game/extras.ts";
import { descendants, plainNode, type TreeNode } from "../../tree/document.ts";
import type { NumberOption } from "../../tree/option.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import type { Material } from "./leaves.ts";

/** How far from its default a new guard's number may be, as a factor. */
const FIRST_REACH = 10;
const KEYS = ["a", "b"];
const TIMERS = ["cooldown", "timeout", "throttle"];
const SECONDS = [0.2, 0.5, 1, 2, 4, 8];

/** Makes random pieces of tree. */
export class Parts {
  readonly random: Random;
  readonly #vocabulary: Vocabulary;
  readonly #conditions: readonly TreeNode[];
  readonly #actions: readonly ActionGroup[];
  readonly #stateful: readonly string[];

  constructor(vocabulary: Vocabulary, random: Random, { conditions, actions, stateful }: Material) {
    this.random = random;
    this.#vocabulary = vocabulary;
    this.#conditions = conditions;
    this.#actions = actions;
    this.#stateful = stateful;
  }

  /** Makes the host keep something from one tick to the next. */
  withState(host: TreeNode): TreeNode {
    const { random } = this;
    const may = (...names: string[]): boolean => names.every((name) => this.#stateful.includes(name));
    const timed = (type: string, ...children: TreeNode[]): TreeNode => ({
      type,
      options: { seconds: random.pick(SECONDS) },
      children,
    });
    const ways = [
      () => timed(random.pick(TIMERS), host),
      () => plainNode("memorySelector", this.guardedAction(), host),
      () => plainNode("memorySequence", this.guard(), host),
      () => plainNode("memorySequence", this.guard(), plainNode("repeatUntilFail", host)),
      ...(may("Wait") ? [() => plainNode("memorySequence", host, timed("Wait"))] : []),
      ...(may("Set", "Is") ? [() => this.#latched(host)] : []),
    ];
    return random.pick(ways)();
  }

  /** One condition switches a branch on, and perhaps another switches it off. Neither `Set` nor `Is` would gain anything alone. */
  #latched(host: TreeNode): TreeNode {
    const { random } = this;
    const key = random.pick(KEYS);
    const leaf = (type: string, value = true): TreeNode => ({ type, options: { key, value }, children: [] });
    const turn = (value: boolean): TreeNode => plainNode("sequence", this.guard(), leaf("Set", value));
    const switches = random.next() < 0.5 ? [turn(true)] : [turn(true), turn(false)];
    return plainNode(
      "sequence",
      plainNode("succeed", plainNode("selector", ...switches)),
      plainNode("selector", plainNode("sequence", leaf("Is"), this.action()), host),
    );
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
    const guard = random.next() < 0.5 ? this.tuned(condition, FIRST_REACH) : condition;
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
        this.isTunable(condition) &&
        quantitiesOf(condition).some((one) => quantitiesOf(descendants(action).at(-1)!).includes(one)),
    );
    return plainNode(
      "sequence",
      related.length > 0 && random.next() < 0.6 ? this.tuned(random.pick(related), FIRST_REACH) : this.guard(),
      action,
    );
  }

  isTunable(node: TreeNode): boolean {
    return this.#numberOptions(node).length > 0;
  }

  /** Scales one of its numbers by up to `reach` either way, but mostly by less, and keeps two digits. */
  tuned(node: TreeNode, reach = 3): TreeNode {
    if (!this.isTunable(node)) return node;
    const { random } = this;
    const [name, option] = random.pick(this.#numberOptions(node));
    const factor = 1 + (reach - 1) * random.next() * random.next();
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
