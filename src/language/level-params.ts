import { nameKey } from "../base/name-key.ts";
import { matchName, plural, quote, unknownName } from "../base/wording.ts";
import { paramName } from "../tree/document.ts";
import type { Options } from "../tree/option.ts";
import { isValue } from "../tree/option-problem.ts";
import { readNamed } from "./read-fields.ts";
import { readParams } from "./read-tree.ts";
import { isRecord, type Path, type Source, valueUnder } from "./source.ts";

const MAX_TIERS = 100;
/** Their text is taken as it is written, even if it starts with a dollar sign. */
const LITERAL_KEYS = ["name", "description"];

/** The params of each of a level file's tiers, from the easiest. A file with no tiers has one set. */
export function paramsByTier(file: Source): Options[] {
  const shared = readParams(file, ["params"], valueUnder(file.data, "params"));
  const lists = readNamed(file, ["tiers"], valueUnder(file.data, "tiers")) as [string, unknown[]][];
  const count = lists[0]?.[1]?.length ?? 1;
  for (const [name, values] of lists) {
    const at = file.keyAt(["tiers", name]);
    if (!Array.isArray(values) || values.length === 0 || values.length > MAX_TIERS || !values.every(isValue))
      file.fail(at, `${name} must list a value for each tier, as in [4, 5, 6]. There may be up to ${MAX_TIERS}.`);
    if (values.length !== count)
      file.error(
        at,
        `${name} has ${plural(values.length, "value")}, but ${lists[0]![0]} has ${count}. Give one for each tier.`,
      );
    if (matchName(name, Object.keys(shared))) file.error(at, `${quote(name)} is under params too. Keep one.`);
  }
  file.check();
  return Array.from({ length: count }, (_, tier) => ({
    ...shared,
    ...(Object.fromEntries(lists.map(([name, values]) => [name, values[tier]])) as Options),
  }));
}

export function hasTiers({ data }: Source): boolean {
  return Object.keys(valueUnder(data, "tiers") ?? {}).length > 0;
}

/**
 * The file with each `$name` replaced by its value, and without its `params` and `tiers`. A part that has `params` of
 * its own, as an enemy may, keeps those names for itself.
 */
export function fillParams(file: Source, params: Options): Source {
  if (!isRecord(file.data)) return file;
  const names = new Map(Object.keys(params).map((name) => [nameKey(name), name]));
  const unused = new Set(names.values());

  function fill(value: unknown, path: Path, hidden: readonly string[]): unknown {
    if (Array.isArray(value)) return value.map((part, index) => fill(part, [...path, index], hidden));
    if (isRecord(value)) {
      const own = valueUnder(value, "params");
      const inside = isRecord(own) ? [...hidden, ...Object.keys(own)] : hidden;
      const entries = Object.entries(value).map(([key, part]) => [
        key,
        matchName(key, LITERAL_KEYS) ? part : fill(part, [...path, key], part === own ? hidden : inside),
      ]);
      return Object.fromEntries(entries);
    }
    const reference = paramName(value);
    if (reference === undefined || matchName(reference, hidden)) return value;
    const name = names.get(nameKey(reference));
    if (name === undefined)
      file.error(file.valueAt(path), unknownName("param", reference, [...names.values(), ...hidden]));
    unused.delete(name!);
    return params[name!];
  }

  const rest = Object.fromEntries(Object.entries(file.data).filter(([key]) => !matchName(key, ["params", "tiers"])));
  const data = names.size > 0 ? fill(rest, [], []) : rest;
  file.check();
  const filled = file.fork(data);
  for (const name of unused) {
    const section = valueUnder(valueUnder(file.data, "tiers"), name) === undefined ? "params" : "tiers";
    filled.warn(
      file.keyAt([section, name]),
      `the param ${quote(name)} is never used. Use it as $${name}, or remove it.`,
    );
  }
  return filled;
}
