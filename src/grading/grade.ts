import { WorkerError } from "../base/errors.ts";
import { plural } from "../base/wording.ts";
import { type Bot, botHash } from "../game/bot.ts";
import { requestFor, type Round } from "../game/matchup.ts";
import type { Request, Result } from "../game/play.ts";
import type { Row } from "../game/row.ts";
import type { Batch, Runner } from "../run/runner.ts";
import { isByHand } from "./criteria/by-hand.ts";
import { examine, type Examined } from "./examine.ts";
import { returnPathOf, type Student, type Submission } from "./input/submission.ts";
import { daysCharged, latePenalty } from "./late.ts";
import { type Mark, markOf, withNeeds } from "./marks.ts";
import { FLAGGED, forReview, type Work } from "./open-work.ts";
import { type Override, totalAdjustment } from "./overrides.ts";
import { planEpisodes, rowFinder } from "./plan.ts";
import { toCents } from "./points.ts";
import { type EpisodeSet, roundsIn } from "./rubric/episode-sets.ts";
import type { Rubric } from "./rubric/rubric.ts";
import { defaultLimitSeconds, TimeLimit } from "./time-limit.ts";

/** What btlab itself makes of a submission. */
interface Marked extends Work {
  readonly marks: readonly Mark[];
  /** Every episode, and those of them that the student may see. */
  readonly rows: readonly Row[];
  readonly publicRows: readonly Row[];
  /** How many of them had to be played. */
  readonly played: number;
}

export interface Grade extends Student, Marked, Pick<Examined, "ownSpecs" | "leftOut" | "isCorrected"> {
  readonly late: boolean;
  /** The path that feedback must have for the platform to take it back, if the platform can. */
  readonly returnPath: string | undefined;
  /** Nothing, while it is flagged or awaits a mark by hand. */
  readonly score: number | undefined;
  /** The sum of the marks that it has. */
  readonly subtotal: number;
  readonly override?: Override;
  readonly daysLate: number;
  readonly latePenalty: number;
}

export interface GradeOptions {
  /** These two are by id. */
  readonly overrides?: ReadonlyMap<string, Override>;
  readonly handMarks?: ReadonlyMap<string, readonly Mark[]>;
  /** A submission that takes more processor time than this goes to review. */
  readonly cpuLimitSeconds?: number;
  /** The rows that an earlier run kept for this id. Those that still hold are not played again. */
  storedRows?(this: void, id: string): Promise<readonly Row[]>;
}

/** Gives every submission a grade, whatever is wrong with it, and whatever goes wrong with another. */
export async function* gradeAll(
  submissions: readonly Submission[],
  rubric: Rubric,
  runner: Runner,
  { cpuLimitSeconds, handMarks, overrides, storedRows }: GradeOptions = {},
): AsyncGenerator<Grade> {
  const plan = planEpisodes(rubric);
  // They are read again when they are needed, so that the rows of only one student are held at a time.
  const reusable = async (id: string, work: Work): Promise<(Row | undefined)[]> =>
    work.status === "graded" ? rowsFor(plan, work.candidate!.loaded!.bot, (await storedRows?.(id)) ?? []) : [];
  // No episode is played meanwhile, so that the time that passes is this submission's.
  const examined: Examined[] = [];
  const batches: Batch[] = [];
  for (const submission of submissions) {
    const { id } = submission;
    const limit = new TimeLimit(cpuLimitSeconds ?? defaultLimitSeconds(plan.length), runner);
    const own = await examine(submission, overrides?.get(id), rubric, runner, limit);
    examined.push(own);
    batches.push({ ...batchOf(id, own.work, plan, await reusable(id, own.work)), account: limit });
  }

  let index = 0;
  for await (const results of runner.playEach(batches)) {
    const [submission, own] = [submissions[index]!, examined[index++]!];
    const { id } = submission;
    const unmarked = { ...own.work, marks: [], rows: [], publicRows: [], played: 0 };
    const marked =
      own.work.status === "graded"
        ? await reusable(id, own.work)
            .then((stored) => withEpisodes(own, stored, results, rubric))
            .catch((error: unknown) => ({ ...unmarked, ...forReview(error) }))
        : unmarked;
    yield totalled(submission, own, marked, rubric, overrides?.get(id), handMarks?.get(id) ?? []);
  }
}

/** For each episode of the plan, a stored row that is still its answer. An error's row has a line number, which may have moved. */
function rowsFor(plan: readonly Round[], bot: Bot, stored: readonly Row[]): (Row | undefined)[] {
  const valid = stored.filter(({ bot_hash, outcome }) => bot_hash === botHash(bot) && outcome !== "error");
  return plan.map(rowFinder(valid));
}

/** The episodes of the plan that have no stored row. Work that is not graded has no rows to fill, and so plays none. */
function batchOf(id: string, { candidate }: Work, plan: readonly Round[], stored: readonly (Row | undefined)[]): Batch {
  // A byte for each episode, since the batches of the whole class are held at once.
  const isWanted = Uint8Array.from(stored, (row) => Number(row === undefined));
  const size = isWanted.reduce((sum, one) => sum + one, 0);
  return { size, requests: size > 0 ? requestsFor({ ...candidate!.loaded!.bot, name: id }, plan, isWanted) : [] };
}

function* requestsFor(bot: Bot, plan: readonly Round[], isWanted: Uint8Array): Generator<Request> {
  for (const [index, round] of plan.entries()) if (isWanted[index]) yield requestFor(bot, round);
}

function withEpisodes(
  { marks, work }: Examined,
  stored: readonly (Row | undefined)[],
  results: Result[] | WorkerError,
  { criteria }: Rubric,
): Marked {
  if (results instanceof WorkerError) throw results;
  let played = 0;
  const rows = stored.map((row) => row ?? results[played++]!.row);
  const findRow = rowFinder(rows);
  const rowsOf = (set: EpisodeSet): Row[] => roundsIn(set).flatMap((round) => findRow(round) ?? []);
  const ofPlay = criteria.flatMap((criterion) =>
    criterion.markEpisodes ? markOf(criterion, criterion.markEpisodes(rowsOf)) : [],
  );
  const publicRows = [...new Set(criteria.flatMap(({ episodes }) => (episodes ? rowsOf(episodes.practice) : [])))];
  // The student reads this, and a count over hidden episodes would be something to tune to.
  const errors = publicRows.filter(({ outcome }) => outcome === "error").length;
  const whose = work.candidate!.loaded!.bot.script ? "its own" : "its opponent's";
  const reason =
    errors > 0 ? `${whose} code failed in ${errors} of ${plural(publicRows.length, "public episode")}` : work.reason;
  return { ...work, reason, marks: [...marks, ...ofPlay], rows, publicRows, played };
}

/** Adds the marks by hand, then the adjustments, and then takes off what lateness costs. */
function totalled(
  submission: Submission,
  { daysLate, isCorrected, leftOut, ownSpecs }: Examined,
  marked: Marked,
  { criteria, file: { late: rule }, maxScore }: Rubric,
  override: Override | undefined,
  handMarks: readonly Mark[],
): Grade {
  const isFlagged = FLAGGED.includes(marked.status);
  const given = criteria.flatMap(
    (criterion): Mark | [] =>
      [...marked.marks, ...handMarks].find((mark) => mark.criterion === criterion) ??
      (isByHand(criterion) && !isFlagged ? { criterion, points: undefined, measured: "not marked yet" } : []),
  );
  const marks = isFlagged ? given : withNeeds(given);
  const subtotal = toCents(marks.reduce((sum, { points = 0 }) => sum + points, 0));
  const adjustment = totalAdjustment(override);
  // For a flagged student an adjustment stands for btlab's marks. A penalty, or a file that was not found, must not turn into a zero.
  const isSettled = isFlagged
    ? adjustment !== undefined && adjustment >= 0 && override!.file === undefined
    : marks.every(({ points }) => points !== undefined);
  const earned = Math.min(maxScore, Math.max(0, subtotal + (adjustment ?? 0)));
  const days = daysCharged(daysLate, override);
  const penalty = isSettled ? toCents(latePenalty(rule, days, earned)) : 0;
  const score = isSettled ? toCents(earned - penalty) : undefined;
  return {
    student: submission.student,
    id: submission.id,
    returnPath: returnPathOf(submission),
    ...marked,
    ownSpecs,
    leftOut,
    isCorrected,
    late: days > 0,
    daysLate: days,
    latePenalty: penalty,
    marks,
    override,
    subtotal,
    score,
  };
}

export function awaitsMarks({ marks }: Grade): boolean {
  return marks.some(({ points }) => points === undefined);
}
