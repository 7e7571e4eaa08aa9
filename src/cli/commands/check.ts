import { type Diagnostic, formatDiagnostic, InputError } from "../../base/diagnostic.ts";
import { plural } from "../../base/wording.ts";
import { checkFile } from "../../check/check-file.ts";
import { findFiles, loadEach, splitLists } from "../../files/references.ts";
import { checkGame } from "../../game/check-game.ts";
import { botsOf } from "../../load/load-bots.ts";
import { isLevelName, loadLevels } from "../../load/load-levels.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";

export default async function check(references: string[], flags: GameFlags): Promise<void> {
  const choice = await gameChoiceOf(flags);
  const game = choice.chosen ?? choice.fallback;
  if (references.length === 0) {
    if (!choice.chosen) throw new InputError("name the files to check, or give --game to check a game.");
    checkGame(game);
    report(flags.game!, []);
  }
  await loadEach(splitLists(references, "."), async (reference) => {
    if (isLevelName(game, reference)) for (const { name } of await loadLevels(game, [reference])) report(name, []);
    else
      await loadEach(findFiles(botsOf(game), reference, "."), async (file) =>
        report(file, await checkFile(file, choice)),
      );
  });
}

function report(name: string, warnings: readonly Diagnostic[]): void {
  printParagraphs([
    ...warnings.map(formatDiagnostic),
    `${name}: ok${warnings.length > 0 ? `, with ${plural(warnings.length, "warning")}` : ""}`,
  ]);
}
