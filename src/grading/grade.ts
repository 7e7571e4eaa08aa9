import { pMapIterable } from "p-map";
import { groupBy } from "../base/group-by.ts";
import { plural } from "../base/wording.ts";
import { botHash } from "../game/bot.ts";
import type { Row } from "../game/row.ts";
import type { Runner } from "../run/runner.ts";
import { isByHand } from "./criteria/by-hand.ts";
import { examine, type Examined } from "./examine.ts";
import { returnPathOf, type Student, type Submission } from "./input/submission.ts";
import { daysCharged, latePenalty } from "./late.ts";
import { doubtsOf, marginOf } from "./margin.ts";
import { type Mark, withScaling } from "./marks.ts";
import { FLAGGED, forReview, type Work } from "./open-work.ts";
import { type Override, totalAdjustment } from "./overrides.ts";
import { planEpisodes } from "./plan.ts";
import { type Played, playSubmission } from "./play-submission.ts";
import { toCents } from "./points.ts";
import type { Rubric } from "./rubric/rubric.ts";
import { TimeLimit } from "./time-limit.ts";

/** How many submissions play at once. Each stops between its rounds of seeds, so one alone would leave the workers idle. */
const SUBMISSIONS_AT_ONCE = 8;

/** What btlab itself makes of a submission. */
type Marked = Work & Played;

export interface Grade extends Student, Marked, Pick<Examined, "ownFiles" | "handedIn" | "leftOut" | "isCorrected"> {
  readonly late: boolean;
  /** The path that feedback must have for the platform to take it back, if the platform can. */
  readonly returnPath: string | undefined;
  /** Nothing, while it is flagged or awaits a mark by hand. */
  readonly score: number | undefined;
  /** The sum of the marks that it has. */
  readonly subtotal: number;
  /** With 95% confidence, that is within this many points of what endless seeds would give. */
  readonly margin: number;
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
  /** Plays only the seeds that everyone plays, whatever the rubric's `precision`. */
  readonly isRough?: boolean;
  /** The rows that an earlier run kept for this id. Those that still hold are not played again. */
  storedRows?(this: void, id: string): Promise<readonly Row[]>;
}

/** Gives every submission a grade, whatever is wrong with it, and whatever goes wrong with another. */
export async function* gradeAll(
  submissions: readonly Submission[],
  rubric: Rubric,
  runner: Runner,
  { cpuLimitSeconds, handMarks, isRough, overrides, storedRows }: GradeOptions = {},
): AsyncGenerator<Grade> {
  const plan = planEpisodes(rubric);
  const precision = isRough ? undefined : rubric.file.precision;

  // No episode is played meanwhile, so that the time that passes is this submission's.
  const examined: (Examined & { submission: Submission; limit: TimeLimit })[] = [];
  for (const submission of submissions) {
    const limit = new TimeLimit(cpuLimitSeconds, runner).allowFor(plan.length);
    examined.push({
      ...(await examine(submission, overrides?.get(submission.id), rubric, runner, limit)),
      submission,
      limit,
    });
  }

  const { progress, runner: quiet } = runner.counting(submissions.length, "submissions");
  const once = sharing<Played>(examined.map(twinKeyOf));
  async function mark(own: (typeof examined)[number]): Promise<Marked> {
    const [{ limit, marks, work }, { id }] = [own, own.submission];
    const unmarked = { ...work, marks: [], rows: [], publicRows: [], played: 0 };
    if (work.status !== "graded") return { ...unmarked, marks };
    const bot = { ...work.candidate!.loaded!.bot, name: id };
    let isPlayedHere = false;
    async function play(): Promise<Played> {
      isPlayedHere = true;
      return playSubmission(
        { bot, marks, stored: (await storedRows?.(id)) ?? [], limit },
        rubric,
        plan,
        precision,
        quiet,
      );
    }
    try {
      // A fault of the machine in a twin's episodes is not this submission's.
      const played = await once(twinKeyOf(own), play).catch((error: unknown) =>
        isPlayedHere ? Promise.reject(error) : play(),
      );
      return withEpisodes(own, isPlayedHere ? played : asPlayedBy(id, played));
    } catch (error) {
      return { ...unmarked, ...forReview(error) };
    }
  }

  try {
    for await (const [own, marked] of pMapIterable(examined, async (one) => [one, await mark(one)] as const, {
      concurrency: SUBMISSIONS_AT_ONCE,
    })) {
      const { id } = own.submission;
      progress?.advance(1);
      yield totalled(own.submission, own, marked, rubric, overrides?.get(id), handMarks?.get(id) ?? []);
    }
  } finally {
    progress?.stop();
  }
}

/** Submissions with the same key play the same episodes. Code of their own could fail on different lines, so that has none. */
function twinKeyOf({ marks, work }: Examined): string | undefined {
  const bot = work.status === "graded" ? work.candidate!.loaded!.bot : undefined;
  return bot && !bot.script ? `${botHash(bot)} ${marks.map(({ share }) => share).join()}` : undefined;
}

/** Does the work once for each of these keys, and holds its result only until the last who has that key has asked. */
function sharing<Value>(
  keys: readonly (string | undefined)[],
): (key: string | undefined, work: () => Promise<Value>) => Promise<Value> {
  const waiting = groupBy(keys, (key) => key);
  const results = new Map<string | undefined, Promise<Value>>();
  return (key, work) => {
    const result = results.get(key) ?? work();
    waiting.get(key)!.pop();
    if (key !== undefined && waiting.get(key)!.length > 0) results.set(key, result);
    else results.delete(key);
    return result;
  };
}

function asPlayedBy(id: string, { marks, publicRows, rows }: Played): Played {
  const renamed = (row: Row): Row => ({ ...row, bot: id }) as Row;
  return { marks, rows: rows.map(renamed), publicRows: publicRows.map(renamed), played: 0 };
}

function withEpisodes({ marks, work }: Examined, played: Played): Marked {
  const { publicRows } = played;
  // The student reads this, and a count over hidden episodes would be something to tune to.
  const errors = publicRows.filter(({ outcome }) => outcome === "error").length;
  const whose = work.candidate!.loaded!.bot.script ? "its own" : "its opponent's";
  const reason =
    errors > 0 ? `${whose} code failed in ${errors} of ${plural(publicRows.length, "public episode")}` : work.reason;
  return { ...work, ...played, reason, marks: [...marks, ...played.marks] };
}

/** Adds the marks by hand, then the adjustments, and then takes off what lateness costs. */
function totalled(
  submission: Submission,
  { daysLate, handedIn, isCorrected, leftOut, ownFiles }: Examined,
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
  const marks = (isFlagged ? given : withScaling(given, criteria)).map((mark) => ({ ...mark, luck: undefined }));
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
    ownFiles,
    handedIn,
    leftOut,
    isCorrected,
    late: days > 0,
    daysLate: days,
    latePenalty: penalty,
    marks,
    override,
    subtotal,
    margin: Math.ceil(marginOf(doubtsOf(given, criteria)) * 10) / 10,
    score,
  };
}

export function awaitsMarks({ marks }: Grade): boolean {
  return marks.some(({ points }) => points === undefined);
}
