import { nameKey } from "../../../base/name-key.ts";
import { listed, quote, unknownName } from "../../../base/wording.ts";
import type { Path, Source } from "../../../language/source.ts";
import type { Contents, EnemyKind, RoomPlan } from "../level.ts";
import { type Catalog, toEnemy, toGun } from "./catalog.ts";
import type { LegendEntry, LevelFile } from "./schemas.ts";

/** What a symbol puts on its tile. */
export interface Meaning {
  readonly terrain: string;
  readonly room?: RoomPlan;
  readonly pickup?: Contents & { readonly respawnSeconds?: number };
  readonly enemy?: EnemyKind;
  readonly doorKey?: string;
  readonly trapDamage?: number;
}

export const START = "@";
export const EXIT = ">";

const BUILT_IN: readonly [string, Meaning][] = [
  ...["#", ".", "~", "+", " "].map((terrain): [string, Meaning] => [terrain, { terrain }]),
  [START, { terrain: "." }],
  [EXIT, { terrain: "." }],
];

const THINGS = ["enemy", "gun", "health", "ammo", "item", "key", "door", "trap"] as const;

export function readLegend(source: Source, file: LevelFile, builtIn: Catalog): Map<string, Meaning> {
  const catalog: Catalog = {
    guns: [...builtIn.guns, ...Object.entries(file.guns).map(([name, gun]) => toGun(name, gun))],
    enemies: [
      ...builtIn.enemies,
      ...Object.entries(file.enemies).map(([name, enemy]) => toEnemy(source, ["enemies", name], name, enemy)),
    ],
  };
  const legend = new Map(BUILT_IN);

  function define(section: string, symbol: string, meaning: Meaning): void {
    const at = source.keyAt([section, symbol]);
    if (Array.from(symbol).length !== 1) source.error(at, `a symbol is one character, not ${quote(symbol)}.`);
    else if (legend.has(symbol)) source.error(at, `the symbol ${quote(symbol)} already has a meaning. Choose another.`);
    else legend.set(symbol, meaning);
  }

  for (const [symbol, entry] of Object.entries(file.legend)) {
    define("legend", symbol, readEntry(source, ["legend", symbol], entry, catalog));
  }
  for (const [symbol, { name = `room ${symbol}`, objective }] of Object.entries(file.rooms)) {
    define("rooms", symbol, { terrain: ".", room: { name, objective } });
  }
  return legend;
}

function readEntry(source: Source, path: Path, entry: LegendEntry, { enemies, guns }: Catalog): Meaning {
  const { respawnSeconds } = entry;
  if (THINGS.filter((thing) => entry[thing] !== undefined).length !== 1) {
    source.error(source.keyAt(path), `a symbol stands for exactly one of ${listed(THINGS, "or")}.`);
  }

  /** The last of a name wins, so that a level's own replaces a built-in one. */
  function lookUp<Named extends { readonly name: string }>(
    what: string,
    name: string,
    known: readonly Named[],
  ): Named | undefined {
    const found = known.findLast((candidate) => nameKey(candidate.name) === nameKey(name));
    if (!found)
      source.error(
        source.valueAt([...path, what]),
        unknownName(
          what,
          name,
          known.map((candidate) => candidate.name),
        ),
      );
    return found;
  }

  function pickup(contents: Contents | undefined): Meaning {
    return { terrain: ".", pickup: contents && { ...contents, respawnSeconds } };
  }

  if (entry.gun !== undefined) {
    const gun = lookUp("gun", entry.gun, guns);
    return pickup(gun && { kind: "gun", gun });
  }
  if (entry.health !== undefined) return pickup({ kind: "health", amount: entry.health });
  if (entry.key !== undefined) return pickup({ kind: "key", key: nameKey(entry.key) });
  if (entry.ammo ?? entry.item) return pickup({ kind: entry.ammo ? "ammo" : "item" });
  if (respawnSeconds !== undefined) {
    source.error(
      source.keyAt([...path, "respawnSeconds"]),
      "only a pickup respawns here. An enemy's own data gives its time.",
    );
  }
  if (entry.door !== undefined) return { terrain: "+", doorKey: nameKey(entry.door) };
  return {
    terrain: ".",
    trapDamage: entry.trap,
    enemy: entry.enemy === undefined ? undefined : lookUp("enemy", entry.enemy, enemies),
  };
}
