import { type Diagnostic, formatDiagnostic, InputError } from "../base/diagnostic.ts";
import { EpisodeError, GameError, HarnessError, Interrupted, WorkerError } from "../base/errors.ts";
import { listed } from "../base/wording.ts";
import { type Bot, botHash, lintBot } from "../game/bot.ts";
import type { Matchup } from "../game/matchup.ts";
import type { Runner } from "../run/runner.ts";
import { Attempts, type Files, UnclearFile } from "./input/attempts.ts";
import { type Candidate, chooseBot } from "./input/find-bot.ts";
import type { Submission } from "./input/submission.ts";
import { shortened } from "./messages.ts";
import { TimeLimit } from "./time-limit.ts";

/** `invalid` and `refused` score 0. */
export type GradeStatus = "graded" | "invalid" | "refused" | "missing" | "ambiguous" | "review";

/** These have no score until the instructor gives one. */
export const FLAGGED: readonly string[] = ["missing", "ambiguous", "review"] satisfies GradeStatus[];

/** What was handed in, before it is played. It has a bot if it is to be graded. */
export interface Work {
  readonly status: GradeStatus;
  /** Why it was not graded, or what is odd about it. */
  readonly reason: string;
  /** Its errors, or the linter's warnings. */
  readonly messages: readonly string[];
  readonly candidate?: Candidate;
  /** It is in review because a user's game threw. */
  readonly isGameFault?: boolean;
}

export interface WorkRules {
  /** Says which role the tree is for. */
  readonly starter: Bot;
  /** The name of the file to grade, if the student has one. */
  readonly file?: string;
  readonly allowCustomLeaves: boolean;
  /** For the linter. */
  readonly matchups: readonly Matchup[];
}

/** Finds and loads the tree among a submission's files, whatever is wrong with it. */
export async function openWork(
  files: Files | Promise<Files>,
  { allowCustomLeaves, file, matchups, starter }: WorkRules,
  limit: TimeLimit,
): Promise<Work> {
  try {
    const finding = await chooseBot(await files, starter, limit, file);
    if ("status" in finding) return { messages: [], ...finding };
    const { candidate } = finding;
    if (!candidate.loaded) {
      const messages = messagesOf(candidate.error!.diagnostics);
      return { candidate, status: "invalid", reason: messages[0]!, messages };
    }
    const { bot, source } = candidate.loaded;
    if (bot.script && !allowCustomLeaves) {
      const reason = `this assignment does not allow leaves of your own, such as ${listed(bot.script.leaves.slice(0, 3).map(({ name }) => name))}`;
      return { candidate, status: "refused", reason, messages: [] };
    }
    const warnings = limit.run(() => {
      const linted = source.fork();
      lintBot(linted, bot, matchups);
      return [...source.diagnostics, ...linted.diagnostics];
    });
    const reason =
      botHash(bot) === botHash(starter) ? `this is the starter ${bot.role.noun}, unchanged` : finding.reason;
    return { candidate, status: "graded", reason, messages: messagesOf(warnings) };
  } catch (error) {
    if (error instanceof UnclearFile) return { status: "ambiguous", reason: error.message, messages: [] };
    return { ...forReview(error), messages: [] };
  }
}

/** The tree that a student would be graded on, for uses other than grading. */
export function openLatestWork({ attempts }: Submission, starter: Bot, runner: Runner): Promise<Work> {
  const limit = new TimeLimit(undefined, runner);
  const files = new Attempts(attempts, starter.role, limit).latest();
  return openWork(files, { starter, allowCustomLeaves: true, matchups: [] }, limit);
}

/** An archive that cannot be opened may hold a good bot, and any other fault here is ours. Neither is a zero. */
export function forReview(error: unknown): Pick<Work, "status" | "reason" | "isGameFault"> {
  if (error instanceof Interrupted) throw error;
  if (error instanceof GameError)
    return { status: "review", reason: shortened([`error in the game: ${error.reason}`])[0]!, isGameFault: true };
  const cause =
    error instanceof EpisodeError
      ? error.reason
      : error instanceof WorkerError
        ? `btlab failed on it: ${error.message}`
        : error instanceof InputError || error instanceof HarnessError
          ? error.message
          : `btlab failed on it: ${String(error)}`;
  return { status: "review", reason: shortened([cause])[0]! };
}

function messagesOf(diagnostics: readonly Diagnostic[]): string[] {
  return shortened(diagnostics.map(formatDiagnostic));
}
