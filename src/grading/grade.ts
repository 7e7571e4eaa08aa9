import { type Diagnostic, formatDiagnostic, InputError } from "../base/diagnostic.ts";
import { EpisodeError, HarnessError, Interrupted, WorkerError } from "../base/errors.ts";
import { listed, plural, shorten } from "../base/wording.ts";
import { botHash, lintBot } from "../game/bot.ts";
import type { Level } from "../game/contract.ts";
import type { Request, Result } from "../game/play.ts";
import type { Row } from "../game/row.ts";
import type { Batch, Runner } from "../run/runner.ts";
import { type Candidate, chooseBot } from "./input/find-bot.ts";
import type { Identity, Submission } from "./input/submission.ts";
import { mark, type Mark } from "./marks.ts";
import type { Override } from "./overrides.ts";
import { practiceLevelsOf, type Rubric, toCents } from "./rubric.ts";
import { structureOf } from "./structure.ts";

/** Where grades rest on hidden episodes, this many public ones are played too, since only they can be shown. */
const PRACTICE_EPISODES = 20;
const MAX_MESSAGES = 20;
const MAX_MESSAGE_LENGTH = 400;

/** `invalid` and `refused` score 0. The last three are flagged, and have no score until the instructor gives one. */
export type GradeStatus = "graded" | "invalid" | "refused" | "missing" | "ambiguous" | "review";

export interface Grade extends Identity {
  readonly status: GradeStatus;
  readonly score: number | undefined;
  /** Why it was not graded, or what is odd about it. */
  readonly reason: string;
  readonly marks: readonly Mark[];
  /** Its errors, or the linter's warnings. */
  readonly messages: readonly string[];
  readonly candidate?: Candidate;
  readonly override?: Override;
  /** Every episode played, and those of them that the student may see. */
  readonly rows: readonly Row[];
  readonly publicRows: readonly Row[];
}

/** Several times what a TypeScript bot with a busy leaf needs, and hundreds of times what a tree does. */
export function defaultCpuLimitSeconds(rubric: Rubric): number {
  return 60 + planEpisodes(rubric).length / 2;
}

/**
 * Gives every submission a grade, whatever is wrong with it, and whatever goes wrong with another.
 * One whose episodes take more processor time than the limit goes to review.
 */
export async function* gradeAll(
  submissions: readonly Submission[],
  rubric: Rubric,
  overrides: ReadonlyMap<string, Override>,
  runner: Runner,
  cpuLimitSeconds?: number,
): AsyncGenerator<Grade> {
  const prepared: Grade[] = [];
  for (const submission of submissions) {
    await runner.stopIfInterrupted();
    prepared.push(await prepare(submission, overrides.get(submission.id), rubric));
  }
  const plan = planEpisodes(rubric);
  const batches = prepared.map((grade) => batchOf(grade, plan));
  let index = 0;
  for await (const results of runner.playEach(batches, cpuLimitSeconds)) {
    const grade = prepared[index++]!;
    yield adjusted(grade.status === "graded" ? scored(grade, results, rubric) : grade, rubric);
  }
}

async function prepare(
  { earlier, entries, file, ...identity }: Submission,
  override: Override | undefined,
  rubric: Rubric,
): Promise<Grade> {
  const blank = {
    ...identity,
    override,
    score: undefined,
    reason: "",
    marks: [],
    messages: [],
    rows: [],
    publicRows: [],
  };
  try {
    const finding = await chooseBot(
      { ...identity, earlier, entries, file: override?.file ?? file },
      rubric.starter.bot,
    );
    if ("status" in finding) return { ...blank, ...finding };
    const { candidate } = finding;
    if (!candidate.loaded) {
      const messages = messagesOf(candidate.error!.diagnostics);
      return { ...blank, candidate, status: "invalid", score: 0, reason: messages[0]!, messages };
    }
    const { bot, source } = candidate.loaded;
    if (bot.script && !rubric.file.allowCustomLeaves) {
      const reason = `this assignment does not allow leaves of your own, such as ${listed(bot.script.leaves.slice(0, 3).map(({ name }) => name))}`;
      return { ...blank, candidate, status: "refused", score: 0, reason };
    }
    lintBot(source, bot, practiceLevelsOf(rubric));
    const reason = botHash(bot) === botHash(rubric.starter.bot) ? "this is the starter bot, unchanged" : finding.reason;
    return {
      ...blank,
      candidate,
      status: "graded",
      reason,
      messages: messagesOf(source.diagnostics),
    };
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    // An archive that cannot be opened may hold a good bot, and any other fault here is ours. Neither is a zero.
    const cause =
      error instanceof InputError || error instanceof HarnessError
        ? error.message
        : `btlab failed on it: ${String(error)}`;
    return { ...blank, status: "review", reason: shorten(cause, MAX_MESSAGE_LENGTH) };
  }
}

function messagesOf(diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.slice(0, MAX_MESSAGES).map((fault) => shorten(formatDiagnostic(fault), MAX_MESSAGE_LENGTH));
}

type Plan = readonly Pick<Request, "level" | "seed">[];

/** The episodes that each bot plays. Criteria that share an episode have it played once. */
function planEpisodes({ criteria }: Rubric): Plan {
  const plan = new Map<Level, Set<number>>();
  function add(level: Level, seeds: readonly number[]): void {
    plan.set(level, new Set([...(plan.get(level) ?? []), ...seeds]));
  }
  for (const { practice, graded } of criteria.flatMap(({ trials }) => trials ?? [])) {
    const shown = practice.levels.slice(0, PRACTICE_EPISODES);
    for (const level of graded.levels) add(level, graded.seeds);
    for (const level of shown) add(level, practice.seeds.slice(0, Math.ceil(PRACTICE_EPISODES / shown.length)));
  }
  return [...plan].flatMap(([level, seeds]) => [...seeds].toSorted((a, b) => a - b).map((seed) => ({ level, seed })));
}

function batchOf({ candidate, id, status }: Grade, plan: Plan): Batch {
  if (status !== "graded") return { size: 0, requests: [] };
  const bot = { ...candidate!.loaded!.bot, name: id };
  function* requests(): Generator<Request> {
    for (const { level, seed } of plan) yield { bot, level, seed };
  }
  return { size: plan.length, requests: requests() };
}

function scored(grade: Grade, results: Result[] | WorkerError, rubric: Rubric): Grade {
  if (results instanceof WorkerError) {
    const reason = results instanceof EpisodeError ? results.reason : `btlab failed on it: ${results.message}`;
    return { ...grade, status: "review", reason: shorten(reason, MAX_MESSAGE_LENGTH) };
  }

  const rows = results.map(({ row }) => row);
  const byEpisode = new Map(rows.map((row) => [`${row.seed} ${row.level}`, row]));
  const rowsOf = ({ levels, seeds }: { levels: readonly Level[]; seeds: readonly number[] }): Row[] =>
    levels.flatMap(({ name }) => seeds.flatMap((seed) => byEpisode.get(`${seed} ${name}`) ?? []));
  const structure = structureOf(grade.candidate!.loaded!.bot);
  const marks = rubric.criteria.map((criterion) => mark(criterion, structure, rowsOf));
  const publicRows = [...new Set(rubric.criteria.flatMap(({ trials }) => (trials ? rowsOf(trials.practice) : [])))];
  // The student reads this, and a count over hidden episodes would be something to tune to.
  const errors = publicRows.filter(({ outcome }) => outcome === "error").length;
  const reason =
    errors > 0 ? `its own code failed in ${errors} of ${plural(publicRows.length, "public episode")}` : grade.reason;
  return {
    ...grade,
    reason,
    marks,
    rows,
    publicRows,
    score: toCents(marks.reduce((sum, { points }) => sum + points, 0)),
  };
}

/** For a flagged student an adjustment is the score itself. A penalty, or a file that was not found, must not turn into a zero. */
function adjusted(grade: Grade, { maxScore }: Rubric): Grade {
  const { adjustment, file } = grade.override ?? {};
  if (adjustment === undefined || (grade.score === undefined && (adjustment < 0 || file !== undefined))) return grade;
  return { ...grade, score: toCents(Math.min(maxScore, Math.max(0, (grade.score ?? 0) + adjustment))) };
}
