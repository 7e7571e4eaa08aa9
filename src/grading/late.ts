import { plural } from "../base/wording.ts";
import type { Identity } from "./input/submission.ts";
import type { Override } from "./overrides.ts";
import type { RubricFile } from "./rubric/schema.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

type LateRule = RubricFile["late"];

/** As a time on a clock with no zone, like those in downloads. A date alone is the end of that day. NaN if it is neither. */
export function parseDue(text: string): number {
  const [, date, time = "23:59"] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?:\d\d)(?::\d\d)?)?$/.exec(text.trim()) ?? [];
  const due = Date.parse(`${date}T${time.padStart(5, "0")}:59Z`);
  return Number.isNaN(due) || !new Date(due).toISOString().startsWith(date!) ? Number.NaN : due;
}

/** After any extension. Work that is only known to be late is one day late. */
export function daysLate(rule: LateRule, { handedInAt, late }: Identity, override: Override | undefined): number {
  const byClock = rule?.due !== undefined && handedInAt !== undefined;
  const days = override?.daysLate ?? (byClock ? (handedInAt - parseDue(rule.due!)) / DAY_MS : Number(late));
  return Math.max(0, Math.ceil(days - (override?.extensionDays ?? 0)));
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
