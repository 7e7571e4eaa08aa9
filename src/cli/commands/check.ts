import { formatDiagnostic, InputError } from "../../base/diagnostic.ts";
import { plural } from "../../base/wording.ts";
import { type Checked, checkFile } from "../../check/check-file.ts";
import { findFiles, loadEach, splitLists } from "../../files/references.ts";
import { checkGame } from "../../game/check-game.ts";
import { describeTreeOf, hasSeveralSides, roleOf } from "../../game/role.ts";
import { findHandout } from "../../load/handout-folder.ts";
import { botsOf } from "../../load/load-bots.ts";
import { isLevelName, loadLevels } from "../../load/load-levels.ts";
import { loadSetup, type TreeSetup } from "../../load/tree-setup.ts";
import { gameChoiceOf } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { type StageFlags, stageOf } from "../stage.ts";

export default async function check(references: string[], flags: StageFlags & TreeSetup): Promise<void> {
  const choice = await gameChoiceOf(flags, references);
  const game = choice.chosen ?? choice.fallback;
  if (references.length === 0) {
    if (flags.game === undefined) throw new InputError("name the files to check, or give --game to check a game.");
    checkGame(game);
    report(flags.game, { warnings: [] });
  }
  const stage = await stageOf(references, flags);
  const isStaged = flags.levels ?? flags.enemy ?? findHandout(references);
  const matchups = isStaged ? await stage.matchups() : [];
  const setup = await loadSetup(flags);
  await loadEach(splitLists(references, "."), async (reference) => {
    if (isLevelName(game, reference))
      for (const { name } of await loadLevels(game, [reference])) report(name, { warnings: [] });
    else
      await loadEach(findFiles(botsOf(stage.role), reference, "."), async (file) =>
        report(file, await checkFile(file, choice, { role: stage.givenRoleOf(file), matchups, setup })),
      );
  });
}

function report(name: string, { role, warnings }: Checked): void {
  const as = role && (role !== roleOf(role.game) || hasSeveralSides(role.game)) ? `, as ${describeTreeOf(role)}` : "";
  printParagraphs([
    ...warnings.map(formatDiagnostic),
    `${name}: ok${as}${warnings.length > 0 ? `, with ${plural(warnings.length, "warning")}` : ""}`,
  ]);
}
