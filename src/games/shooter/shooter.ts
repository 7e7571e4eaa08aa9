import { InputError } from "../../base/diagnostic.ts";
import { matchName, unknownName } from "../../base/wording.ts";
import { packagePath } from "../../files/package-files.ts";
import { readYaml } from "../../files/read-file.ts";
import { findFile } from "../../files/references.ts";
import type { Game } from "../../game/contract.ts";
import { shooterCore } from "./core.ts";
import { dungeonsNamed } from "./dungeon/names.ts";
import { enemyRole } from "./enemy/vocabulary.ts";
import type { EnemyKind, Level } from "./level.ts";
import { ENEMIES, GUNS, readEnemy, readGun } from "./level-files/catalog.ts";
import { describeLevel } from "./level-files/describe-level.ts";
import { printLevel } from "./level-files/print-level.ts";
import { readLevel } from "./level-files/read-level.ts";
import type { ShooterMatch } from "./match.ts";
import { lintPlayer } from "./player/lint.ts";
import { playerRole } from "./player/vocabulary.ts";
import type { Frame } from "./view/frame.ts";
import { view } from "./view/view.ts";

function enemyIn({ enemies }: Level, name: string): EnemyKind {
  const kinds = [...new Set(enemies.map(({ kind }) => kind))];
  const found = kinds.find((kind) => matchName(name, [kind.name]));
  if (!found)
    throw new InputError(
      unknownName(
        "enemy",
        name,
        kinds.map((kind) => kind.name),
      ),
    );
  return found;
}

/** The default game. */
export const shooter: Game<Level, ShooterMatch, Frame> = {
  ...shooterCore,
  roles: {
    player: {
      ...playerRole,
      lint: (source, linted, levels) => lintPlayer(source, linted, levels, { gun: GUNS.names, kind: ENEMIES.names }),
    },
    enemy: {
      ...enemyRole,
      openTree: (reference, folder, level) =>
        (level ? enemyIn(level, reference) : readEnemy(readYaml(findFile(ENEMIES, reference, folder)))).tree,
    },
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
