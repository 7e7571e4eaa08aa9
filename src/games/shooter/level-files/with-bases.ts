import { matchName, quote, unknownName } from "../../../base/wording.ts";
import { isRecord, type Path, type Source, valueUnder } from "../../../language/source.ts";
import { type Catalog, ENEMIES, GUNS } from "./catalog.ts";

type Data = Readonly<Record<string, unknown>>;

const CATALOGS = { enemies: ENEMIES, guns: GUNS };

/** A level's data, in which each enemy and gun that says `from` has taken the keys that it leaves out from that one. */
export function withBases(level: Source): unknown {
  if (!isRecord(level.data)) return level.data;
  const sections = Object.entries(level.data).map(([key, section]) => {
    const name = matchName(key, Object.keys(CATALOGS)) as keyof typeof CATALOGS | undefined;
    if (!name || !isRecord(section)) return [key, section];
    return [
      key,
      Object.fromEntries(
        Object.entries(section).map(([own, entry]) => [own, withBase(level, [key, own], entry, CATALOGS[name])]),
      ),
    ];
  });
  level.check();
  return Object.fromEntries(sections);
}

/** Text alone is short for a map with only `from`. */
function withBase(level: Source, path: Path, entry: unknown, catalog: Catalog<unknown>): unknown {
  const from = typeof entry === "string" ? entry : valueUnder(entry, "from");
  if (from === undefined) return entry;
  const base = catalog.find(level, [...path, "from"], typeof from === "string" ? from : quote(from))?.data;
  if (!base || !isRecord(entry)) return base;
  const merged = without(overlay(base, entry), { from });
  const [baseParams = {}, ownParams] = [valueUnder(base, "params") ?? undefined, valueUnder(entry, "params")] as [
    Data?,
    unknown?,
  ];
  if (!isRecord(ownParams) || valueUnder(entry, "tree") !== undefined) return merged;
  for (const name of Object.keys(without(ownParams, baseParams)))
    level.error(level.keyAt([...path, "params", name]), unknownName("param", name, Object.keys(baseParams)));
  return overlay(merged, { params: overlay(baseParams, ownParams) });
}

function overlay(under: Data, over: Data): Data {
  return { ...without(under, over), ...over };
}

/** The keys of the first map that the second has in no spelling. */
function without(map: Data, other: Data): Data {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !matchName(key, Object.keys(other))));
}
