import { nameKey } from "../base/name-key.ts";
import { matchName, quote, unknownName } from "../base/wording.ts";
import { isRecord, type Path, type Source } from "./source.ts";

/** A map's values by their known names, whatever the spelling. Reports unknown and repeated keys. */
export function readFields(
  source: Source,
  path: Path,
  map: Record<string, unknown>,
  known: readonly string[],
  what: string,
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [key, value] of readNamed(source, path, map)) {
    const name = matchName(key, known);
    const [, start = "", rest] = /^(\w+) *[:=] *(.+)/.exec(key) ?? [];
    if (name) fields[name] = value;
    else if (matchName(start, known))
      source.error(
        source.keyAt([...path, key]),
        `a value goes after a colon and a space: write ${quote(`${start}: ${rest}`)}.`,
      );
    else source.error(source.keyAt([...path, key]), unknownName(what, key, known));
  }
  return fields;
}

/** The entries of a map whose keys are names. Reports two spellings of one name. */
export function readNamed(source: Source, path: Path, map: unknown): [string, unknown][] {
  if (map === undefined || map === null) return [];
  if (!isRecord(map)) {
    source.error(source.valueAt(path), `${path.at(-1)} must be a map of "name: value" lines, not ${quote(map)}.`);
    return [];
  }
  const seen = new Map<string, string>();
  return Object.entries(map).filter(([key]) => {
    const earlier = seen.get(nameKey(key));
    if (earlier === undefined) return seen.set(nameKey(key), key);
    source.error(
      source.keyAt([...path, key]),
      `${quote(key)} is the same name as ${quote(earlier)}. Remove or rename one.`,
    );
    return false;
  });
}
