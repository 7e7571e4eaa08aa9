import { join } from "node:path";
import { writeWhole } from "../../files/whole-file.ts";
import type { Game } from "../../game/contract.ts";
import type { Runner } from "../../run/runner.ts";
import { gradeAll } from "../grade.ts";
import { folderEntries } from "../input/entries.ts";
import { submissionOf } from "../input/submission.ts";
import { loadRubricFile } from "../rubric/rubric.ts";
import { resultsOf, type Visibility } from "./results.ts";

/** Grades the one submission in a folder laid out as Gradescope's /autograder is. */
export async function autograde(root: string, hiddenScores: Visibility, runner: Runner, fallback: Game): Promise<void> {
  const rubric = await loadRubricFile(join(root, "source/assignment/rubric.yaml"), { fallback });
  const submission = submissionOf("submission", folderEntries(join(root, "submission")));
  for await (const grade of gradeAll([submission], rubric, runner))
    writeWhole(
      join(root, "results/results.json"),
      JSON.stringify(resultsOf(grade, rubric, hiddenScores), undefined, 2),
    );
}
