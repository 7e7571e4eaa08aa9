import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../batch/package-files.ts";
import type { Runner } from "../batch/runner.ts";
import { writeWhole } from "../batch/whole-file.ts";
import { InputError } from "../formats/diagnostic.ts";
import { type Grade, gradeAll } from "./grade.ts";
import { rubricFiles } from "./handout.ts";
import { folderEntries } from "./input/entries.ts";
import { describeGoal } from "./marks.ts";
import { adviceFor } from "./output/advice.ts";
import { zip } from "./output/zip.ts";
import { loadRubricFile, type Rubric } from "./rubric.ts";

const SCRIPTS = ["setup.sh", "run_autograder"];
const SHIPPED_FOLDERS = ["dist/bin", "dist/script", "bots", "levels", "assignment"];

/** It carries this very btlab, so that the autograder plays by the same rules as the instructor's machine. */
export async function autograderZip(rubric: Rubric): Promise<Uint8Array> {
  if (!existsSync(packagePath("dist"))) throw new InputError('btlab has not been built. Run "npm run build" first.');
  const files = new Map<string, string | Uint8Array>(
    SCRIPTS.map((name) => [name, readFileSync(packagePath(`assignment/gradescope/${name}`))]),
  );
  for (const [path, text] of rubricFiles(rubric, "grader")) files.set(`assignment/${path}`, text);
  for (const folder of SHIPPED_FOLDERS) {
    const entries = folderEntries(packagePath(folder)).filter(({ path }) => !/\/$|\.d\.ts$/.test(path));
    for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1)))
      files.set(`btlab/${folder}/${entry.path}`, await entry.read());
  }
  const { name, version, type, dependencies } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Record<
    string,
    unknown
  >;
  return zip(
    files.set("btlab/package.json", JSON.stringify({ name, version, type, dependencies }, undefined, 2)),
    SCRIPTS,
  );
}

/** Grades the one submission in a folder laid out as Gradescope's /autograder is. */
export async function autograde(root: string, runner: Runner): Promise<void> {
  const rubric = await loadRubricFile(join(root, "source/assignment/rubric.yaml"));
  const submission = { student: "", id: "submission", late: false, entries: folderEntries(join(root, "submission")) };
  for await (const grade of gradeAll([submission], rubric, new Map(), runner)) {
    writeWhole(join(root, "results/results.json"), JSON.stringify(resultsOf(grade, rubric), undefined, 2));
  }
}

function resultsOf(grade: Grade, rubric: Rubric): object {
  const { loss, notes } = adviceFor(grade, rubric);
  const tests = grade.marks.map(({ criterion, measured, points }, index) => ({
    number: String(index + 1),
    name: criterion.name,
    score: points,
    max_score: criterion.points,
    status: points >= criterion.points ? "passed" : "failed",
    output: `Asks for ${describeGoal(criterion)}.\nMeasured ${measured}.`,
    output_format: "text",
  }));
  return {
    // A student can mend a missing or unclear bot and submit again. A fault of ours gets no score at all.
    ...(grade.status !== "review" && { score: grade.score ?? 0, tests }),
    output: [...notes, ...(loss ? [`${loss.text} To watch one:\n${loss.command}`] : []), ...grade.messages].join(
      "\n\n",
    ),
    output_format: "text",
    stdout_visibility: "hidden",
  };
}
