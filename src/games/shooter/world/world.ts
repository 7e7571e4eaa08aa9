import { Random } from "../../../base/random.ts";
import type { Host } from "../../../game/contract.ts";
import { Enemies } from "../enemy/enemies.ts";
import type { Level } from "../level.ts";
import { Atlas } from "../map/atlas.ts";
import { Doors } from "../map/doors.ts";
import type { Grid } from "../map/grid.ts";
import { WalkableGoals } from "../map/walkable-goals.ts";
import { Player } from "../player/player.ts";
import { Bullets } from "./bullets.ts";
import { centreOf, Marker } from "./marker.ts";
import { Pickups } from "./pickups.ts";
import { Progress } from "./progress.ts";
import { Schedule } from "./schedule.ts";
import { Sight } from "./sight.ts";
import { Traps } from "./traps.ts";

/** The numbers of a seed's random streams. Enemies take one each, from `firstEnemy` on. */
const STREAMS = { aim: 1, firstEnemy: 2 };

/** The whole state of one episode. */
export class World {
  tick = 0;
  readonly level: Level;
  readonly listener: Host["onEvent"];
  readonly atlas: Atlas;
  readonly doors: Doors;
  readonly grid: Grid;
  readonly schedule = new Schedule(this);
  /** Only in a level that limits it. */
  readonly sight: Sight | undefined;
  readonly progress: Progress;
  readonly pickups: Pickups;
  readonly traps: Traps;
  readonly bullets = new Bullets(this);
  readonly enemies: Enemies;
  readonly player: Player;
  readonly exit: Marker;
  readonly exits: WalkableGoals<Marker>;

  constructor(level: Level, seed: number, { onEvent, spawn }: Host) {
    this.level = level;
    this.listener = onEvent;
    this.atlas = Atlas.of(level.terrain);
    this.doors = new Doors(this.atlas);
    this.grid = this.doors.grid;
    this.sight = level.sight === undefined ? undefined : new Sight(this, level.sight);
    this.progress = new Progress(this);
    this.pickups = new Pickups(this);
    this.traps = new Traps(this);
    this.enemies = new Enemies(this, (index) => new Random(seed, STREAMS.firstEnemy + index), spawn);
    this.player = new Player(this, new Random(seed, STREAMS.aim));
    this.exit = new Marker(this.atlas, centreOf(level.exit));
    this.exits = new WalkableGoals(this.doors);
    this.whenKnown(this.exit.tile, () => this.exits.add(this.exit));
    this.progress.followPlayer();
    this.#look();
  }

  /** Calls back once the player knows of a tile, which is at once unless its sight is limited. */
  whenKnown(tile: number, discover: () => void): void {
    if (this.sight) this.sight.whenSeen(tile, discover);
    else discover();
  }

  /** All of a tick that comes after the bot's turn. */
  advance(): void {
    this.enemies.think();
    // Firing comes before moving, or a bot at a corner would see its target and then shoot the wall, for ever.
    this.player.useGuns();
    this.player.move();
    this.enemies.move();
    this.progress.followPlayer();
    this.bullets.fly();
    this.schedule.runDue();
    this.traps.trigger();
    this.sight?.lookAround();
    if (this.player.health > 0) this.pickups.collect();
    this.bullets.followDoors();
    this.tick++;
    this.#look();
  }

  #look(): void {
    this.sight?.lookAround();
    this.sight?.lookForEnemies();
  }
}
