import { InputError } from "../base/diagnostic.ts";
import { plural } from "../base/wording.ts";
import type { Timing } from "./input/submission.ts";
import { type Override, OVERRIDES_FILE } from "./overrides.ts";
import type { Platform } from "./platforms/platform.ts";
import type { RubricFile } from "./rubric/schema.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

type LateRule = RubricFile["late"];

/** As a time on a clock with no zone, like those in downloads. A date alone is the end of that day. NaN if it is neither. */
export function parseDue(text: string): number {
  const [, date, time = "23:59"] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?:\d\d)(?::\d\d)?)?$/.exec(text.trim()) ?? [];
  const due = Date.parse(`${date}T${time.padStart(5, "0")}:59Z`);
  return Number.isNaN(due) || !new Date(due).toISOString().startsWith(date!) ? Number.NaN : due;
}

/** Work that is only known to be late is one day late, or as late as the attempts that came before it. */
export function daysLateOf(rule: LateRule, attempt: Timing, all: readonly Timing[]): number {
  const { daysLate, handedInAt, late } = attempt;
  if (daysLate !== undefined) return daysLate;
  if (rule?.due !== undefined && handedInAt !== undefined)
    return Math.max(0, (handedInAt - parseDue(rule.due)) / DAY_MS);
  const earlier = all.slice(0, all.indexOf(attempt));
  return late ? Math.max(1, ...earlier.map((one) => daysLateOf(rule, one, [one]))) : 0;
}

/** In whole days, after the instructor's word. */
export function daysCharged(days: number, override: Override | undefined): number {
  return Math.max(0, Math.ceil((override?.daysLate ?? days) - (override?.extensionDays ?? 0)));
}

/** A due date must not be passed over in silence. Returns a note if the platform's own takes its place. */
export function checkDue(rule: LateRule, platform: Platform | undefined): string[] {
  if (rule?.due === undefined || platform?.lateness === "by the time") return [];
  if (!platform)
    return [
      "The rubric's late.due is not used, since this folder kept only how late each student was. Name the download again.",
    ];
  const { description, lateness } = platform;
  if (lateness) return [`The rubric's late.due is not used, since ${description} says only whether work is late.`];
  throw new InputError(
    `the rubric has late.due, but ${description} does not say when work was handed in. Remove "due". Then give late work with --late, or as days_late in ${OVERRIDES_FILE}.`,
  );
}

/** It is worked out from the score each time, so it follows a score that changes. */
export function latePenalty(rule: LateRule, days: number, score: number): number {
  if (!rule || days === 0) return 0;
  const amount = Math.min(rule.atMost ?? Infinity, (rule.points ?? rule.percent!) * (rule.perDay ? days : 1));
  return Math.min(score, rule.points === undefined ? (score * amount) / 100 : amount);
}

export function describeLateness(rule: LateRule, days: number): string {
  return rule?.perDay ? `${plural(days, "day")} late` : "late";
}
