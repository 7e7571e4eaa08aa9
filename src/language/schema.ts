import * as z from "zod";
import { parseSeeds, type SeedRange, SEEDS_FORMAT } from "../base/seeds.ts";
import { listed, matchName, quote, unknownName, unquoteHint } from "../base/wording.ts";
import { isRecord, type Path, type Source } from "./source.ts";

/** A map with exactly these keys, in any spelling. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = Object.keys(shape);
  function respell(value: unknown, context: z.RefinementCtx): unknown {
    if (!isRecord(value)) return value;
    const respelt: Record<string, unknown> = {};
    for (const [key, part] of Object.entries(value)) {
      const name = matchName(key, known);
      // As an unrecognised key, it lets the other keys be checked too.
      const refuse = (message: string): void =>
        context.addIssue({ code: "unrecognized_keys", keys: [key], path: [key], message, continue: true });
      if (key === "$schema") continue;
      if (name === undefined) refuse(unknownName("key", key, known));
      else if (name in respelt) refuse(`${name} is written twice here. Remove one.`);
      else respelt[name] = part ?? undefined;
    }
    return respelt;
  }
  return z.preprocess(respell, z.strictObject(shape));
}

/** One of these words, in any spelling. */
export function word<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? (matchName(value, words) ?? value) : value),
    z.enum(words),
  );
}

/** Text, which YAML may have taken for a number. */
export const text: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z.string().min(1),
);

export const seedRange: z.ZodType<SeedRange> = z
  .union([z.number(), z.string()], {
    error: ({ input }) => (input === undefined ? undefined : `must be ${SEEDS_FORMAT}.`),
  })
  .transform((written, context) => {
    const range = parseSeeds(String(written));
    if (!range) context.addIssue(`must be ${SEEDS_FORMAT}; not ${quote(written)}.`);
    return range ?? z.NEVER;
  })
  .describe("A count (100 is seeds 0 to 99) or a range (1000..1099).");

/** A map, or text alone as short for the map with that one key. */
export function orText<Map>(key: string, map: z.ZodType<Map>): z.ZodType<Map> {
  return z
    .preprocess((value) => (typeof value === "string" || typeof value === "number" ? { [key]: value } : value), map)
    .meta({ orText: true });
}

/** A list, or one item alone. */
export function oneOrMore<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .preprocess((value) => (Array.isArray(value) || value === undefined ? value : [value]), z.array(item).min(1))
    .meta({ orOneItem: true });
}

/** The data at `path` if it fits the schema. Otherwise throws an `InputError` with each fault's place. */
export function readWith<Data>(
  source: Source,
  schema: z.ZodType<Data>,
  data: unknown = source.data,
  path: Path = [],
): Data {
  const result = schema.safeParse(data, { error: explain });
  for (const issue of result.error?.issues ?? []) {
    const fullPath = [...path, ...(issue.path as Path)];
    const subject = fullPath.findLast((step) => typeof step === "string") ?? "the file";
    if (issue.code === "unrecognized_keys") source.error(source.keyAt(fullPath), issue.message);
    else source.error(source.valueAt(fullPath), `${subject} ${issue.message}`);
  }
  if (!result.success) source.check();
  return result.data!;
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  object: "a map",
  record: "a map",
  array: "a list",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

function explain(issue: z.core.$ZodRawIssue): string {
  const found = `not ${quote(issue.input)}.`;
  if (issue.input === undefined) return "is missing. Add it.";
  if (issue.code === "invalid_type")
    return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}, ${found}${unquoteHint(issue.input)}`;
  if (issue.code === "invalid_value") return `must be ${listed(issue.values.map(String), "or")}, ${found}`;
  if (issue.code === "too_small" && issue.origin !== "number") return "must not be empty.";
  if (issue.code === "too_small") return `must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}, ${found}`;
  if (issue.code === "too_big")
    return `must be at most ${issue.maximum}${typeof issue.input === "number" ? `, ${found}` : " long."}`;
  return `cannot be ${quote(issue.input)}.`;
}
