import { packagePath } from "../../files/package-files.ts";
import { readYaml } from "../../files/read-file.ts";
import { findFile } from "../../files/references.ts";
import type { Game } from "../../game/contract.ts";
import type { Source } from "../../language/source.ts";
import { shooterCore } from "./core.ts";
import { enemyRole } from "./enemy/vocabulary.ts";
import { gunsIn, type Level } from "./level.ts";
import { builtInCatalog, dungeonsNamed, ENEMIES } from "./level-files/built-in.ts";
import { readEnemy, readGun } from "./level-files/catalog.ts";
import { describeLevel } from "./level-files/describe-level.ts";
import { printLevel } from "./level-files/print-level.ts";
import { readLevel } from "./level-files/read-level.ts";
import type { ShooterMatch } from "./match.ts";
import { lintPlayer } from "./player/lint.ts";
import { playerRole } from "./player/vocabulary.ts";
import type { Frame } from "./view/frame.ts";
import { view } from "./view/view.ts";

function readOwnLevel(file: Source): Level {
  return readLevel(file, builtInCatalog());
}

/** The default game. */
export const shooter: Game<Level, ShooterMatch, Frame> = {
  ...shooterCore,
  roles: {
    player: {
      ...playerRole,
      lint: (source, linted, levels) =>
        lintPlayer(source, linted, [...new Set([...builtInCatalog().guns, ...gunsIn(levels)])]),
    },
    enemy: {
      ...enemyRole,
      openTree: (reference, folder) => readEnemy(readYaml(findFile(ENEMIES, reference, folder))).tree,
    },
  },
  readLevel: readOwnLevel,
  view,
  library: {
    folder: packagePath(""),
    mainLevels: ["tutorial", "level-1"],
    fileKinds: {
      level: { marks: ["map", "legend", "rooms"], read: readOwnLevel },
      enemy: { marks: ["health"], read: (file) => readEnemy(file, { lint: true }) },
      gun: { marks: ["magazine"], read: readGun },
    },
    generatedLevels: dungeonsNamed,
    printLevel: (level, isWhole) => printLevel(level, isWhole ? undefined : builtInCatalog()),
    describeLevel,
  },
  levelReport: async (level) => new (await import("./report/level-report.ts")).ShooterLevelReport(level),
};
