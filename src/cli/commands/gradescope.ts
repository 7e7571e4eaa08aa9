import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { type AutograderOptions, autograderZip } from "../../grading/gradescope/autograder-zip.ts";
import { loadRubricFile } from "../../grading/rubric/rubric.ts";
import { gameChoiceOf } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { type RubricFlags, rubricHeading, rubricPathOf } from "../rubric-flags.ts";

export default async function gradescope(flags: AutograderOptions & RubricFlags & { out?: string }): Promise<void> {
  checkReplaceable(flags.out, "an autograder");
  const rubric = await loadRubricFile(await rubricPathOf(flags), await gameChoiceOf(flags));
  const bytes = await autograderZip(rubric, flags);
  const path = writeWhole(flags.out ?? "autograder.zip", bytes, { overwrite: flags.out !== undefined });
  printParagraphs([
    rubricHeading(rubric, flags, flags.rubric),
    `Written: ${path}`,
    "Upload it as the assignment's autograder. It holds the whole rubric, so keep it from students.",
  ]);
}
