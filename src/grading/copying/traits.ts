import { factsAbout, Flow } from "../../analysis/flow.ts";
import { type Bot, expandBot, vocabularyOf } from "../../game/bot.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { isDefault, type OptionValue } from "../../tree/option.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

/** The log of the ratio between a band's ends. */
const BAND = 0.3;

/** A leaf, with the leaves that are ticked next after each of its results. Nothing means that the tick ends. */
interface Link {
  readonly name: string;
  readonly isAction: boolean;
  /** Its figures, and those of any decorators that it is the first leaf under. */
  readonly details: string[];
  readonly success: Link | undefined;
  readonly failure: Link | undefined;
}

/**
 * Small facts about the order in which a tree tries things. They come from where each result leads, and not from how
 * that is written, so names, nesting, negations, subtrees, dead branches and added guards leave nearly all of them alone.
 */
export function traitsOf(bot: Bot): Set<string> {
  const steps = stepsOf(bot);
  const actions = steps.filter(({ isAction }) => isAction);
  const actionAfter = new Map<Link | undefined, string>([[undefined, "the end"]]);
  // Past any conditions, by the branch that goes to the nearer action.
  const placeOf = new Map<Link | undefined, number>([[undefined, Infinity]]);
  for (const [place, step] of [...steps.entries()].reverse()) {
    const nearer = placeOf.get(step.success)! <= placeOf.get(step.failure)! ? step.success : step.failure;
    placeOf.set(step, step.isAction ? place : placeOf.get(nearer)!);
    actionAfter.set(step, step.isAction ? step.name : actionAfter.get(nearer)!);
  }
  return new Set([
    ...actions.flatMap(({ name, success }, index) => [
      `${name} then ${actionAfter.get(success)}`,
      ...actions.slice(index + 1, index + 3).map((later) => `${name} before ${later.name}`),
    ]),
    ...steps.flatMap((step) => [
      ...(step.isAction ? [] : [`${step.name} guards ${actionAfter.get(step)}`]),
      ...step.details.map((detail) => `${detail} for ${actionAfter.get(step)}`),
    ]),
  ]);
}

/** In the order in which they are written. */
function stepsOf(bot: Bot): Link[] {
  const [root, vocabulary] = [expandBot(bot), vocabularyOf(bot)];
  const { ticked } = new Flow(root, vocabulary);
  const steps: Link[] = [];

  /** Returns the node's first step, given where each of its results leads. */
  function link(written: ExpandedNode, success: Link | undefined, failure: Link | undefined): Link | undefined {
    const node = withoutSubtrees(written);
    const { after, onward, results } = factsAbout(node, vocabulary);
    if (/^(Success|Failure)$/.test(node.type) && results) return results[0] === "success" ? success : failure;
    if (node.children.length === 0) {
      steps.push({ ...describeLeaf(node, vocabulary), success, failure });
      return steps.at(-1);
    }
    const leadsTo = (status: "success" | "failure"): Link | undefined =>
      ({ success, failure, running: undefined })[after?.[status][0] ?? status];
    const linkBefore = (next: Link | undefined, child: ExpandedNode): Link | undefined =>
      after
        ? link(child, leadsTo("success"), leadsTo("failure"))
        : link(child, onward === "failure" ? success : next, onward === "success" ? failure : next);
    const first = node.children
      .filter((child) => ticked.has(child))
      .reduceRight(linkBefore, onward === "failure" ? failure : success);
    if (!vocabulary.get(node.type).onlyRoutes) first?.details.push(node.type, ...optionsOf(node, vocabulary));
    return first;
  }

  link(root, undefined, undefined);
  return steps.reverse();
}

/** Conditions on one quantity are one condition with another limit. A bot's own leaves may have any names. */
function describeLeaf(node: ExpandedNode, vocabulary: Vocabulary): Pick<Link, "name" | "isAction" | "details"> {
  const { custom, kind } = vocabulary.get(node.type);
  const [quantity, limit] = Object.entries(factsAbout(node, vocabulary).when ?? {}).at(-1) ?? [];
  if (kind === "action" || quantity === undefined || Object.keys(node.options).length === 0)
    return { name: custom ? kind : node.type, isAction: kind === "action", details: optionsOf(node, vocabulary) };
  return { name: quantity, isAction: false, details: settingsOf(quantity, limit!) };
}

/** Keys on the blackboard are left out, since they can be renamed at will. */
function optionsOf({ children, options, type }: ExpandedNode, vocabulary: Vocabulary): string[] {
  return Object.entries(vocabulary.get(type).options).flatMap(([name, option]) => {
    const isKey = option.type === "name" && option.of !== "host object";
    return isKey || isDefault(option, options[name]!, children.length)
      ? []
      : settingsOf(`${type} ${name}`, options[name]!);
  });
}

/** A figure also counts by its band on two staggered scales, so that a nudge leaves it at least one. */
function settingsOf(what: string, value: OptionValue): string[] {
  const bands =
    typeof value === "number" ? [0, 0.5].map((offset) => Math.floor(Math.log(value) / BAND + offset) - offset) : [];
  return [`${what} ${String(value)}`, ...bands.map((band) => `${what} in band ${band}`)];
}
