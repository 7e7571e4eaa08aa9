import type { Game } from "../../game/contract.ts";
import { sandbox } from "./bridge.ts";
import { npcs, playableEnemyRole } from "./enemy/seats.ts";
import { evolution } from "./evolution.ts";
import { contentsHash, type Level, levelHash } from "./level.ts";
import { MEASURES, ShooterMatch } from "./match.ts";
import { playerRole } from "./player/vocabulary.ts";
import { DEFAULT_WEIGHTS } from "./reward.ts";
import { RULES_VERSION, TICKS_PER_SECOND } from "./rules.ts";
import type { Frame } from "./view/frame.ts";

/** All of the shooter that needs no files, which is what worker threads and pages load. */
export const shooterCore: Game<Level, ShooterMatch, Frame> = {
  name: "shooter",
  rulesVersion: RULES_VERSION,
  ticksPerSecond: TICKS_PER_SECOND,
  roles: { player: playerRole, enemy: playableEnemyRole },
  measures: MEASURES,
  reward: DEFAULT_WEIGHTS,
  levels: {},
  start: (level, seed, host) => new ShooterMatch(level, seed, host),
  lossWord: "death",
  sandbox,
  npcs,
  evolution,
  levelHash,
  levelFingerprint: (level) => [contentsHash(level), level.rooms, level.enemies.map(({ kind }) => kind.name)],
};
