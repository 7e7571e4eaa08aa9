import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { csvLines, episodesCsv } from "../../batch/csv.ts";
import { loadBots } from "../../batch/load-bots.ts";
import { claimFolder, MANIFEST, readManifest } from "../../batch/output-folder.ts";
import { packagePath, VERSION } from "../../batch/package-files.ts";
import { writeWhole } from "../../batch/whole-file.ts";
import { InputError } from "../../formats/diagnostic.ts";
import { plural, quote } from "../../formats/wording.ts";
import { botHash } from "../../game/bot.ts";
import { levelHash } from "../../game/level.ts";
import { RULES_VERSION } from "../../game/rules.ts";
import { digest } from "../../tree/digest.ts";
import type { Grade } from "../grade.ts";
import type { Gradebook } from "../gradebook.ts";
import { rubricFiles } from "../handout.ts";
import { OVERRIDE_COLUMNS, OVERRIDES_FILE } from "../overrides.ts";
import { GRADE_COLUMNS, type Rubric } from "../rubric.ts";
import { findResemblances, type Resemblance } from "../similarity.ts";
import { feedbackPage } from "./feedback-page.tsx";
import { fileKey, safePath } from "./file-key.ts";
import { overviewPage } from "./overview-page.tsx";
import { zip } from "./zip.ts";

/** All that grading writes. Grading the same class again replaces it, but for the instructor's overrides. */
export class GradesFolder {
  readonly grades: Grade[] = [];
  readonly #path: string;
  readonly #rubric: Rubric;
  readonly #feedback = new Map<string, string>();

  constructor(path: string, rubric: Rubric, ids: ReadonlySet<string>) {
    this.#path = path;
    this.#rubric = rubric;
    const fingerprint = digest(["grading", rubric.name]);
    claimFolder(path, fingerprint, "assignment", [OVERRIDES_FILE]);
    const absent = ((readManifest(path)["ids"] ?? []) as string[]).filter((id) => !ids.has(id));
    if (absent.length > 0) {
      throw new InputError(
        `this folder has grades for ${plural(absent.length, "student")} who ${absent.length === 1 ? "is" : "are"} not in this download, such as ${quote(absent[0])}. Give --out a new folder.`,
        path,
      );
    }
    const levels = rubric.criteria.flatMap(({ trials }) => trials?.graded.levels ?? []);
    const levelHashes = Object.fromEntries(levels.map((level) => [level.name, levelHash(level)]));
    this.#write(
      MANIFEST,
      `${JSON.stringify({ fingerprint, btlab: VERSION, rulesVersion: RULES_VERSION, levelHashes, ids: [...ids] }, undefined, 2)}\n`,
    );
    if (!existsSync(join(path, OVERRIDES_FILE))) this.#write(OVERRIDES_FILE, csvLines([OVERRIDE_COLUMNS]));
  }

  add(grade: Grade): void {
    const { candidate, id, returnPrefix, rows } = grade;
    const key = fileKey(id);
    const page = feedbackPage(grade, this.#rubric);
    this.#write(`feedback/${key}.html`, page);
    this.#feedback.set(returnPrefix === undefined ? `${key}.html` : `${returnPrefix}feedback.html`, page);

    rmSync(join(this.#path, "students", key), { recursive: true, force: true });
    for (const [path, bytes] of candidate?.files ?? []) this.#write(`students/${key}/files/${safePath(path)}`, bytes);
    if (rows.length > 0) this.#write(`students/${key}/episodes.csv`, episodesCsv(rows));
    this.grades.push({ ...grade, rows: [], publicRows: [] });
  }

  /** Returns where the main files were saved, and what the instructor should know about the gradebook. */
  async finish(gradebook: Gradebook | undefined): Promise<{ saved: string[]; notes: readonly string[] }> {
    const { grades } = this;
    const rubric = this.#rubric;
    const resemblances = await this.#findResemblances();
    const filled = gradebook?.fill(grades);
    const notes = filled?.notes ?? [];
    rmSync(join(this.#path, "rubric"), { recursive: true, force: true });
    for (const [path, text] of rubricFiles(rubric, "grader")) this.#write(`rubric/${path}`, text);
    this.#write("similarity.csv", similarityCsv(resemblances));
    const saved = [
      this.#write("overview.html", overviewPage(grades, rubric, resemblances, notes)),
      this.#write("grades.csv", gradesCsv(grades, rubric)),
      this.#write("feedback.zip", zip(this.#feedback)),
      ...(filled ? [this.#write("gradebook.csv", filled.text)] : []),
    ];
    const stale = !filled && existsSync(join(this.#path, "gradebook.csv"));
    return {
      saved,
      notes: stale
        ? ["gradebook.csv is from an earlier grading. Give --gradebook again to bring it up to date."]
        : notes,
    };
  }

  async #findResemblances(): Promise<Resemblance[]> {
    const students = this.grades.flatMap(({ candidate, id, student }) =>
      candidate?.loaded ? { id, label: student === id ? id : `${student} (${id})`, bot: candidate.loaded.bot } : [],
    );
    const published = (await loadBots([packagePath("bots")])).map((bot) => ({
      id: "",
      label: `btlab's own ${bot.name}`,
      bot,
    }));
    return findResemblances(students, published, this.#rubric.starter.bot);
  }

  #write(name: string, contents: string | Uint8Array): string {
    return writeWhole(join(this.#path, name), contents);
  }
}

function gradesCsv(grades: readonly Grade[], { criteria, maxScore }: Rubric): string {
  const header = [...GRADE_COLUMNS.before, ...criteria.map(({ name }) => name), ...GRADE_COLUMNS.after];
  const rows = grades.map(({ candidate, id, late, marks, override, reason, score, status, student }) => [
    student,
    id,
    status,
    score,
    maxScore,
    ...criteria.map((_, index) => marks[index]?.points),
    Number(late),
    override?.adjustment,
    [reason, override?.reason].filter(Boolean).join("; "),
    candidate?.path,
    candidate?.loaded && botHash(candidate.loaded.bot),
  ]);
  return csvLines([header, ...rows]);
}

function similarityCsv(resemblances: readonly Resemblance[]): string {
  const rows = resemblances.map(({ first, second, similarity, sharedShapes, identical }) => [
    first.label,
    first.id,
    second.label,
    second.id,
    similarity,
    sharedShapes,
    Number(identical),
  ]);
  return csvLines([["student", "id", "resembles", "other_id", "similarity", "shared_shapes", "identical"], ...rows]);
}
