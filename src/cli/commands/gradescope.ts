import { writeWhole } from "../../files/whole-file.ts";
import { type AutograderOptions, autograderZip } from "../../grading/gradescope/autograder-zip.ts";
import { loadRubricFile } from "../../grading/rubric.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";

export default async function gradescope(
  flags: AutograderOptions & GameFlags & { rubric?: string; out?: string },
): Promise<void> {
  const bytes = await autograderZip(await loadRubricFile(flags.rubric, await gameChoiceOf(flags)), flags);
  const path = writeWhole(flags.out ?? "autograder.zip", bytes, { overwrite: flags.out !== undefined });
  printParagraphs([
    `Written: ${path}`,
    "Upload it as the assignment's autograder. It holds the whole rubric, so keep it from students.",
  ]);
}
