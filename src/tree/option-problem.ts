import { idKey, nameKey } from "../base/name-key.ts";
import { listed, plural, quote, unquoteHint } from "../base/wording.ts";
import type { Value } from "./blackboard.ts";
import type { NumberOption, Option, TextOption } from "./option.ts";
import type { Vocabulary } from "./vocabulary.ts";

const MAX_WEIGHT = 1_000_000;
const MIN_WEIGHT = 1 / MAX_WEIGHT;

/** What is wrong with a value for an option, as words to follow the option's name. */
export function optionProblem(
  option: Option,
  value: unknown,
  childCount: number,
  fields?: Vocabulary["fields"],
): string | undefined {
  if (option.type === "number") return numberProblem(option, value, childCount);
  if (option.type === "flag")
    return typeof value === "boolean" ? undefined : `must be true or false, not ${quote(value)}.`;
  if (option.type === "value")
    return isValue(value) ? undefined : `must be a number, text, true or false, not ${quote(value)}.`;
  if (option.type === "weights") return weightsProblem(value, childCount);
  if (option.type === "text") return textProblem(option, value);
  if (typeof value !== "string" || nameKey(value) === "") return `must be a name, not ${quote(value)}.`;
  if (option.of === "key to write" && fields?.has(idKey(value))) {
    return `cannot be ${quote(value)}, which only the game writes. Choose another name.`;
  }
  return undefined;
}

export function isValue(value: unknown): value is Value {
  return typeof value === "boolean" || typeof value === "string" || Number.isFinite(value);
}

export function describeRange({ min, max, whole }: NumberOption, childCount?: number): string {
  const most = max === "children" ? (childCount ?? "the number of children") : max;
  return `${whole ? "a whole number" : max === 1 ? "a fraction" : "a number"} from ${min} to ${most}`;
}

function numberProblem(option: NumberOption, value: unknown, childCount: number): string | undefined {
  const max = option.max === "children" ? childCount : option.max;
  const isNumber = typeof value === "number";
  if (isNumber && value >= option.min && value <= max && (!option.whole || Number.isInteger(value))) return undefined;
  const isPercentage = isNumber && option.max === 1 && value > 1 && value <= 100;
  const fix = isPercentage ? ` For ${value}%, write ${value / 100}.` : unquoteHint(value);
  return `must be ${describeRange(option, childCount)}, not ${quote(value)}.${fix}`;
}

function textProblem({ choices }: TextOption, value: unknown): string | undefined {
  if (typeof value === "string" && (choices?.includes(value) ?? true)) return undefined;
  return `must be ${choices ? listed(choices, "or") : "text"}, not ${quote(value)}.`;
}

function weightsProblem(value: unknown, childCount: number): string | undefined {
  if (!Array.isArray(value) || value.length !== childCount)
    return `must list ${plural(childCount, "number")}, one for each child.`;
  if (!value.every(isWeight)) return `must each be 0, or from ${MIN_WEIGHT} to ${MAX_WEIGHT}.`;
  return value.every((weight) => weight === 0) ? "must not all be 0, or no child could be drawn." : undefined;
}

function isWeight(value: unknown): boolean {
  return value === 0 || (typeof value === "number" && value >= MIN_WEIGHT && value <= MAX_WEIGHT);
}
