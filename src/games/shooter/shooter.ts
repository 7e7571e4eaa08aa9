import { packagePath } from "../../files/package-files.ts";
import type { Game } from "../../game/contract.ts";
import { shooterCore } from "./core.ts";
import { dungeonsNamed } from "./dungeon/names.ts";
import { playableEnemyRole } from "./enemy/seats.ts";
import type { Level } from "./level.ts";
import { ENEMIES, GUNS, readEnemy, readGun } from "./level-files/catalog.ts";
import { describeLevel } from "./level-files/describe-level.ts";
import { printLevel } from "./level-files/print-level.ts";
import { readLevel } from "./level-files/read-level.ts";
import type { ShooterMatch } from "./match.ts";
import { lintPlayer } from "./player/lint.ts";
import { playerRole } from "./player/vocabulary.ts";
import type { Frame } from "./view/frame.ts";
import { view } from "./view/view.ts";

/** The default game. */
export const shooter: Game<Level, ShooterMatch, Frame> = {
  ...shooterCore,
  roles: {
    player: {
      ...playerRole,
      lint: (source, linted, levels) => lintPlayer(source, linted, levels, { gun: GUNS.names, kind: ENEMIES.names }),
    },
    enemy: playableEnemyRole,
  },
  readLevel,
  view,
  library: {
    folder: packagePath(""),
    mainLevels: ["tutorial", "level-1"],
    trials: [
      "dodge",
      "distance",
      "priority",
      "weapon",
      "ration",
      "cover",
      "hurry",
      "search",
      "errand",
      "timing",
      "count",
    ],
    assignments: {
      "first-bot": "assignment/rubric.yaml",
      skills: "assignment/skills/rubric.yaml",
      enemy: "assignment/enemy/rubric.yaml",
      nodes: "assignment/nodes/rubric.yaml",
    },
    treeFolders: { enemy: "levels/enemies" },
    opponents: ["brawler", "student", "champion"],
    arena: "arena",
    fileKinds: {
      level: { marks: ["map", "legend", "rooms"], read: readLevel },
      enemy: { marks: ["health"], read: (file) => readEnemy(file, { lint: true }) },
      gun: { marks: ["magazine", "damage"], read: readGun },
    },
    generatedLevels: dungeonsNamed,
    printLevel,
    describeLevel,
  },
  levelReport: async (level) => new (await import("./report/level-report.ts")).ShooterLevelReport(level),
};
