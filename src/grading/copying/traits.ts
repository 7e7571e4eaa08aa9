import { factsAbout, Flow } from "../../analysis/flow.ts";
import { type Bot, expandBot, vocabularyOf } from "../../game/bot.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { isDefault } from "../../tree/option.ts";

/** A leaf, with the leaves that are ticked next after each of its results. Nothing means that the tick ends. */
interface Step {
  readonly name: string;
  readonly isAction: boolean;
  /** Its figures, and those of any decorators that it is the first leaf under. */
  readonly details: string[];
  readonly success: Step | undefined;
  readonly failure: Step | undefined;
}

/**
 * Small facts about the order in which a tree tries things. They come from where each result leads, and not from how
 * that is written, so names, nesting, negations, subtrees, dead branches and added guards leave nearly all of them alone.
 */
export function traitsOf(bot: Bot): Set<string> {
  const steps = stepsOf(bot);
  const actions = steps.filter(({ isAction }) => isAction);
  const actionAfter = new Map<Step | undefined, string>([[undefined, "the end"]]);
  // Past any conditions, by the branch that goes to the nearer action.
  const placeOf = new Map<Step | undefined, number>([[undefined, Infinity]]);
  for (const [place, step] of [...steps.entries()].reverse()) {
    const nearer = placeOf.get(step.success)! <= placeOf.get(step.failure)! ? step.success : step.failure;
    placeOf.set(step, step.isAction ? place : placeOf.get(nearer)!);
    actionAfter.set(step, step.isAction ? step.name : actionAfter.get(nearer)!);
  }
  return new Set([
    ...actions.flatMap(({ name, success }, index) => [
      `${name} then ${actionAfter.get(success)}`,
      ...[2, 3].map((length) =>
        actions
          .slice(index, index + length)
          .map((one) => one.name)
          .join(" before "),
      ),
    ]),
    ...steps.flatMap((step) => [
      ...(step.isAction ? [] : [`${step.name} guards ${actionAfter.get(step)}`]),
      ...step.details.map((detail) => `${detail} for ${actionAfter.get(step)}`),
    ]),
  ]);
}

/** In the order in which they are written. */
function stepsOf(bot: Bot): Step[] {
  const [root, vocabulary] = [expandBot(bot), vocabularyOf(bot)];
  const { ticked } = new Flow(root, vocabulary);
  const steps: Step[] = [];

  function link(written: ExpandedNode, success: Step | undefined, failure: Step | undefined): Step | undefined {
    const node = withoutSubtrees(written);
    const { custom, kind, onlyRoutes, options: declared } = vocabulary.get(node.type);
    const { after, onward, results, when = {} } = factsAbout(node, vocabulary);
    const options = Object.entries(node.options).filter(([name, value]) =>
      declared[name]!.type !== "name" || declared[name]!.of === "host object"
        ? !isDefault(declared[name]!, value, node.children.length)
        : false,
    );
    if (node.children.length === 0) {
      if (/^(Success|Failure)$/.test(node.type) && results) return results[0] === "success" ? success : failure;
      // Conditions on one quantity are one condition with another limit.
      const [quantity, limit] = (kind === "condition" && Object.entries(when).at(-1)) || [];
      const name = custom ? kind : (quantity ?? node.type);
      const details =
        limit !== undefined && Object.keys(declared).length > 0
          ? [`${name} ${limit}`]
          : options.map((option) => `${name} ${option.join(" ")}`);
      steps.push({ name, isAction: kind === "action", details, success, failure });
      return steps.at(-1);
    }
    const leadsTo = (status: "success" | "failure"): Step | undefined =>
      ({ success, failure, running: undefined })[after?.[status][0] ?? status];
    const children = node.children.filter((child) => ticked.has(child));
    let first = onward === "failure" ? failure : success;
    for (const child of children.toReversed())
      first =
        kind === "decorator"
          ? link(child, leadsTo("success"), leadsTo("failure"))
          : onward === undefined
            ? link(child, first, first)
            : onward === "success"
              ? link(child, first, failure)
              : link(child, success, first);
    if (!onlyRoutes) first?.details.push(node.type, ...options.map((option) => `${node.type} ${option.join(" ")}`));
    return first;
  }

  link(root, undefined, undefined);
  return steps.reverse();
}
