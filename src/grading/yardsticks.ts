// What the starter, the built-in trees and doing nothing would score, so that an instructor can judge a rubric.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { digest } from "../base/digest.ts";
import { listed, quote } from "../base/wording.ts";
import { readText } from "../files/read-file.ts";
import { builtInFiles } from "../files/references.ts";
import { fileStem } from "../language/formats.ts";
import { libraryPath } from "../load/library.ts";
import { botsOf } from "../load/load-bots.ts";
import type { Runner } from "../run/runner.ts";
import { starterNameOf } from "./assignment.ts";
import type { Grade } from "./grade.ts";
import { rubricFiles } from "./handout.ts";
import { bytesEntry, type Entry, fileEntry } from "./input/entries.ts";
import { type Submission, submissionOf } from "./input/submission.ts";
import { automaticPointsOf, type Rubric } from "./rubric/rubric.ts";

export const STARTER = "the starter";
const IDLE = "idle";

export function yardsticksOf({ role, starter }: Rubric): Submission[] {
  const textEntry = (text: string): Entry => bytesEntry(starterNameOf(role), new TextEncoder().encode(text));
  const entries = new Map([
    [STARTER, textEntry(starter.text)],
    [IDLE, textEntry("tree: Failure")],
    ...builtInFiles(botsOf(role)).map((file) => [fileStem(file), fileEntry(file, basename(file))] as const),
  ]);
  return [...entries].map(([id, entry]) => submissionOf(id, [entry], entry.path));
}

/** What `init` says of a rubric. */
export interface YardstickReport {
  readonly cells: readonly string[][];
  readonly warnings: readonly string[];
}

/** The reports on a game's own assignments, by `yardstickKey`. */
export const KNOWN_YARDSTICKS = "assignment/yardsticks.json";

/** A hash of all that decides the report. */
export function yardstickKey(rubric: Rubric): string {
  const trees = builtInFiles(botsOf(rubric.role)).map((file) => [basename(file), readText(file)]);
  const matchups = rubric.criteria.flatMap(({ episodes }) => episodes?.graded.matchups ?? []);
  return digest([[...rubricFiles(rubric, "grader")], trees, matchups.map(({ hash }) => hash)]);
}

export function knownYardsticks(rubric: Rubric): YardstickReport | undefined {
  const file = libraryPath(rubric.role.game, KNOWN_YARDSTICKS);
  if (!file || !existsSync(file)) return undefined;
  return (JSON.parse(readText(file)) as Record<string, YardstickReport>)[yardstickKey(rubric)];
}

export async function playYardsticks(rubric: Rubric, runner: Runner): Promise<YardstickReport> {
  const { gradeAll } = await import("./grade.ts");
  const grades: Grade[] = [];
  for await (const grade of gradeAll(yardsticksOf(rubric), rubric, runner, { isRough: true })) grades.push(grade);
  return { cells: yardstickCells(grades, rubric), warnings: idleWarnings(grades) };
}

/** The header first, and then the best first. Marks by hand are left out. */
export function yardstickCells(grades: readonly Grade[], rubric: Rubric): string[][] {
  const rows = grades
    .filter(({ status }) => status === "graded")
    .toSorted((a, b) => b.subtotal - a.subtotal)
    .map(({ id, margin, subtotal }) => [id, String(subtotal), `±${margin}`]);
  return [["as a submission", `score of ${automaticPointsOf(rubric)}`, "95% margin"], ...rows];
}

export function idleWarnings(grades: readonly Grade[]): string[] {
  const marks = grades.find(({ id }) => id === IDLE)?.marks.filter(({ points }) => points) ?? [];
  const names = marks.map(({ criterion }) => quote(criterion.name));
  if (names.length === 0) return [];
  return [
    `Warning: ${IDLE}, which does nothing, earns points for ${listed(names)}. Give such a criterion "scaledBy", with the name of one that it fails.`,
  ];
}
