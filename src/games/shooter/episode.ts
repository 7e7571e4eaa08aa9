import type { Scoring } from "../../game/contract.ts";
import { Episode, type EpisodeOptions, type TreeController } from "../../game/episode.ts";
import type { Row } from "../../game/row.ts";
import type { Observer } from "../../tree/agent.ts";
import type { Tree } from "../../tree/tree.ts";
import { shooterCore } from "./core.ts";
import type { Level } from "./level.ts";
import type { ShooterMatch } from "./match.ts";
import { PLAYER } from "./rules.ts";
import type { World } from "./world/world.ts";

/** One game of the shooter, a tick at a time, with any controller as the player. */
export class ShooterEpisode extends Episode<ShooterMatch> {
  readonly #weights: Scoring["reward"] | undefined;

  constructor(level: Level, seed: number, options: EpisodeOptions & { readonly weights?: Scoring["reward"] } = {}) {
    super(shooterCore, level, seed, options);
    this.#weights = options.weights;
  }

  get world(): World {
    return this.match.world;
  }

  get outcome(): string | undefined {
    return this.outcomeOf(PLAYER);
  }

  get detail(): string {
    return this.detailOf(PLAYER);
  }

  get reward(): number {
    return this.rewardOf(PLAYER, this.#weights);
  }

  controllerFor(tree: Tree, observer?: Observer): TreeController {
    return this.treeController(tree, { context: this.match.player, random: this.randomOf(PLAYER) }, observer);
  }

  rowFor(bot: string, botHash: string): Row {
    return this.rowOf(PLAYER, bot, botHash, this.#weights);
  }
}
