import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listed, table } from "../../base/wording.ts";
import { writeTogether } from "../../files/whole-file.ts";
import { checkHandedOutTrees } from "../../grading/handed-out-trees.ts";
import { GAME_FILE } from "../../grading/handout-paths.ts";
import { loadRubricFile } from "../../grading/rubric/rubric.ts";
import { starterFiles } from "../../grading/starter-folder.ts";
import { knownYardsticks, playYardsticks } from "../../grading/yardsticks.ts";
import { trust } from "../../load/handout-folder.ts";
import { gameChoiceOf } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { type RubricFlags, rubricHeading, rubricPathOf } from "../rubric-flags.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

export default async function init(folder: string, flags: RubricFlags & RunnerFlags): Promise<void> {
  const rubric = await loadRubricFile(await rubricPathOf(flags), await gameChoiceOf(flags));
  const readable = await checkHandedOutTrees(rubric);
  const files = starterFiles(rubric, basename(resolve(folder)));
  const inTheWay = [...files.keys()].filter((name) => existsSync(join(folder, name)));
  if (inTheWay.length > 0) throw new InputError(`already has ${listed(inTheWay)}. Name a new folder.`, folder);
  const { cells, warnings } =
    knownYardsticks(rubric) ?? (await withRunner(flags, rubric.role.game, (runner) => playYardsticks(rubric, runner)));
  const saved = writeTogether(new Map([...files].map(([name, text]) => [join(folder, name), text])));
  if (rubric.role.game.code)
    trust(await (await import("../../load/bundle-game.ts")).bundleGame(join(folder, GAME_FILE)));
  printParagraphs(
    [rubricHeading(rubric, flags, flags.rubric)],
    table(cells, 1),
    [...warnings, ...readable],
    saved.map((path) => `Written: ${path}`),
    [`${join(folder, "README.md")} says what to do next.`],
  );
}
