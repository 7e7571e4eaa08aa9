// Tells when grading a folder again could change nothing, so that it need not be done.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, stringify } from "yaml";
import { digest } from "../../base/digest.ts";
import { VERSION } from "../../files/package-files.ts";
import { isFolder, realPath } from "../../files/read-file.ts";
import { stampOf } from "../../files/stamp.ts";
import { readState, writeState } from "../../files/user-state.ts";
import { RUBRIC_FILE } from "../../load/handout-folder.ts";
import type { Grade } from "../grade.ts";
import type { ClassOptions } from "../grade-class.ts";
import { MARKS_FILE } from "../hand-marks.ts";
import { rubricFiles } from "../handout.ts";
import { OVERRIDES_FILE } from "../overrides.ts";
import { readGradesManifest } from "./manifest.ts";
import type { ChosenRubric } from "./remembered-rubric.ts";

/** Make it before the inputs are read, so that an edit during the run counts as a change. */
export class LastRun {
  readonly #folder: string;
  /** Of the rubric, and of each download that is named. Nothing, if the run depends on more than it covers. */
  readonly #inputs: readonly string[] | undefined;
  readonly #ownFiles: readonly (readonly [path: string, text: string])[];

  constructor(folder: string, input: string, { rubric, sources }: ChosenRubric, options: ClassOptions) {
    const { earlier, gradebook, late = [], layout, timeLimit } = options;
    const downloads = [...(input === folder ? [] : [input]), ...late].map((path) => stampOf(resolve(path)));
    const matchups = rubric.criteria.flatMap(({ episodes }) => episodes?.graded.matchups ?? []);
    const isCovered = !(earlier ?? gradebook ?? rubric.role.game.code?.loadId) && !downloads.includes(undefined);
    const paths = [sources.rubric, sources.game].map((path) => path && resolve(path));
    const files = rubricFiles(rubric, "grader");
    // A rubric's copy has its keys in another order.
    files.set(RUBRIC_FILE, stringify(parse(files.get(RUBRIC_FILE)!), { sortMapEntries: true }));
    const rules = digest([VERSION, [...files], matchups.map(({ hash }) => hash), paths]);
    const isPlain = downloads.length === 0 && (layout ?? timeLimit) === undefined;
    this.#folder = folder;
    this.#inputs = isCovered
      ? [rules, ...(isPlain ? [] : [digest([downloads, input === folder, layout, timeLimit])])]
      : undefined;
    this.#ownFiles = [OVERRIDES_FILE, MARKS_FILE]
      .map((name) => join(folder, name))
      .filter(existsSync)
      .map((path) => [path, contentsOf(path)]);
  }

  /** What the last run remembered, if neither its inputs nor the folder have changed since. */
  get summary(): string[] | undefined {
    if (!this.#inputs || !existsSync(this.#folder)) return undefined;
    const [keys = "", ...lines] = readState(this.#name)?.split("\n") ?? [];
    const stamp = stampOf(realPath(this.#folder));
    return stamp && [digest(stamp), ...this.#inputs].every((key) => keys.split(" ").includes(key)) ? lines : undefined;
  }

  /** `summary` must name no student, since it is kept outside the folder. */
  remember(grades: readonly Grade[], summary: readonly string[]): void {
    // A review may be the machine's doing. A corrected file and an earlier class lie outside the folder.
    const isSettled =
      grades.every(({ override, status }) => status !== "review" && override?.file === undefined) &&
      !readGradesManifest(this.#folder)?.settings.earlier?.length &&
      this.#ownFiles.every(([path, text]) => contentsOf(path) === text);
    const stamp = isSettled && stampOf(realPath(this.#folder));
    if (stamp && this.#inputs)
      writeState(this.#name, [[digest(stamp), ...this.#inputs].join(" "), ...summary].join("\n"));
  }

  get #name(): string {
    return `graded/${digest(realPath(this.#folder))}`;
  }
}

/** Replacing the folder changes the times of the instructor's own files too. */
function contentsOf(path: string): string {
  return existsSync(path) && !isFolder(path) ? readFileSync(path, "latin1") : "";
}
