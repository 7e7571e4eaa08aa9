import { nameKey } from "../../../base/name-key.ts";
import { listed, quote } from "../../../base/wording.ts";
import type { Path, Source } from "../../../language/source.ts";
import { type Contents, type EnemyKind, PICKUP_KINDS, type RoomPlan } from "../level.ts";
import type { LookUps } from "./look-up.ts";
import type { LegendEntry, LevelFile } from "./schemas.ts";

/** What a symbol puts on its tile. */
export interface Meaning {
  readonly terrain: string;
  readonly room?: RoomPlan;
  readonly pickup?: Contents & { readonly respawnSeconds?: number };
  readonly enemy?: EnemyKind;
  readonly doorKey?: string;
  readonly trapDamage?: number;
  readonly isExit?: boolean;
  readonly pick?: number;
  readonly summoned?: boolean;
}

export const START = "@";
export const EXIT = ">";

const BUILT_IN: readonly [string, Meaning][] = [
  ...["#", ".", "~", "+", " "].map((terrain): [string, Meaning] => [terrain, { terrain }]),
  [START, { terrain: "." }],
  [EXIT, { terrain: "." }],
];

const THINGS = ["enemy", "gun", "health", "ammo", "item", "key", "door", "trap", "exit"] as const;

export function readLegend(source: Source, file: LevelFile, lookUps: LookUps): Map<string, Meaning> {
  const legend = new Map(BUILT_IN);

  function define(section: string, symbol: string, meaning: Meaning): void {
    const at = source.keyAt([section, symbol]);
    if (Array.from(symbol).length !== 1) source.error(at, `a symbol is one character, not ${quote(symbol)}.`);
    else if (legend.has(symbol)) source.error(at, `the symbol ${quote(symbol)} already has a meaning. Choose another.`);
    else legend.set(symbol, meaning);
  }

  for (const [symbol, entry] of Object.entries(file.legend)) {
    define("legend", symbol, readEntry(source, ["legend", symbol], entry, lookUps));
  }
  for (const [symbol, { name = `room ${symbol}`, objective }] of Object.entries(file.rooms)) {
    define("rooms", symbol, { terrain: ".", room: { name, objective } });
  }
  return legend;
}

function readEntry(source: Source, path: Path, entry: LegendEntry, lookUps: LookUps): Meaning {
  const { pick, respawnSeconds, summoned } = entry;
  if (THINGS.filter((thing) => entry[thing] !== undefined).length !== 1) {
    source.error(source.keyAt(path), `a symbol stands for exactly one of ${listed(THINGS, "or")}.`);
  }
  const isEnemy = entry.enemy !== undefined;
  const isPickup = PICKUP_KINDS.some((kind) => entry[kind] !== undefined);
  const refuse = (key: string, message: string): void => source.error(source.keyAt([...path, key]), message);
  if (respawnSeconds !== undefined && !isPickup)
    refuse("respawnSeconds", "only a pickup respawns here. An enemy's own data gives its time.");
  if (pick !== undefined && !isEnemy && !isPickup) refuse("pick", "only enemies and pickups can be picked from.");
  if (summoned !== undefined && !isEnemy) refuse("summoned", "only an enemy can be summoned.");

  function pickup(contents: Contents | undefined): Meaning {
    return { terrain: ".", pick, pickup: contents && { ...contents, respawnSeconds } };
  }
  if (entry.gun !== undefined) {
    const gun = lookUps.gun([...path, "gun"], entry.gun);
    return pickup(gun && { kind: "gun", gun });
  }
  if (entry.health !== undefined) return pickup({ kind: "health", amount: entry.health });
  if (entry.key !== undefined) return pickup({ kind: "key", key: nameKey(entry.key) });
  if (entry.ammo ?? entry.item) return pickup({ kind: entry.ammo ? "ammo" : "item" });
  if (entry.door !== undefined) return { terrain: "+", doorKey: nameKey(entry.door) };
  if (entry.enemy === undefined) return { terrain: ".", trapDamage: entry.trap, isExit: entry.exit };
  const enemy = lookUps.enemy([...path, "enemy"], entry.enemy);
  if (summoned && enemy?.boss)
    refuse("summoned", "a boss cannot be summoned, since a summoned enemy never has to be defeated.");
  return { terrain: ".", pick, summoned, enemy };
}
