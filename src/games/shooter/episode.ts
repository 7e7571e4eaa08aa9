import { Episode, type EpisodeOptions } from "../../game/episode.ts";
import { shooterCore } from "./core.ts";
import type { Level } from "./level.ts";
import type { ShooterMatch } from "./match.ts";
import type { World } from "./world/world.ts";

/** One game of the shooter, a tick at a time. */
export class ShooterEpisode extends Episode<ShooterMatch> {
  constructor(level: Level, seed: number, options?: EpisodeOptions) {
    super(shooterCore, level, seed, options);
  }

  get world(): World {
    return this.match.world;
  }
}
