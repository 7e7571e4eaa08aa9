// An option's value as the text of an attribute, and back.
import type { Option, OptionValue } from "../../tree/option.ts";
import { describeValue } from "../draw-tree.ts";

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

/** Text that is not of the option's type is returned as it is, for the option's own check to refuse. */
export function parsePort({ type }: Option, text: string): OptionValue {
  if (type === "text" || type === "name") return text;
  if (type === "weights") return text.split(";").map((part) => (NUMBER.test(part) ? Number(part) : Number.NaN));
  if (type === "flag") return /^(true|1)$/i.test(text) || (/^(false|0)$/i.test(text) ? false : text);
  if (NUMBER.test(text)) return Number(text);
  return type === "number" ? text : text === "true" || (text === "false" ? false : text.replace(/^'(.*)'$/s, "$1"));
}

export function printPort(option: Option | undefined, value: unknown): string {
  if (Array.isArray(value)) return value.map((part) => printPort(undefined, part)).join(";");
  if (typeof value !== "string") return describeValue(value);
  return option && parsePort(option, value) !== value ? `'${value}'` : value;
}

/** As in `{goal}`, whose value is on the blackboard. */
export function keyIn(value: unknown): string | undefined {
  return typeof value === "string" ? /^\s*\$?\{(.+)\}\s*$/.exec(value)?.[1] : undefined;
}
