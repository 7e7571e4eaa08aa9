import { posix } from "node:path";
import { plural } from "../../base/wording.ts";
import { ENEMY } from "../../game/enemy-side.ts";
import type { Row } from "../../game/row.ts";
import { describeGoal } from "../goals.ts";
import type { Grade } from "../grade.ts";
import { levelFlags, studentCommand } from "../handout.ts";
import { describeLateness } from "../late.ts";
import { shortened } from "../open-work.ts";
import { practiceLevelsOf, type Rubric, toCents } from "../rubric/rubric.ts";

/** What a student is told, in any medium. It is made from public episodes only, since even a bot's error text could carry a secret. */
export interface Advice {
  readonly headline: string;
  readonly notes: readonly string[];
  /** The header first. Empty if nothing was marked. */
  readonly marks: readonly (readonly string[])[];
  readonly loss?: { readonly text: string; readonly command: string };
}

const STATUS_WORDS: Readonly<Record<Grade["status"], string>> = {
  graded: "Note",
  invalid: "Your bot did not load",
  refused: "Your bot was not played",
  missing: "There was no bot to grade",
  ambiguous: "It is not clear what to grade",
  review: "Your instructor needs to look at this",
};

export function adviceFor(grade: Grade, rubric: Rubric): Advice {
  const { daysLate, latePenalty, marks, override, reason, score, status, subtotal } = grade;
  const rows = marks.map(({ criterion, measured, points }) => [
    criterion.name,
    describeGoal(criterion),
    measured,
    `${points ?? "?"} / ${criterion.points}`,
  ]);
  const awaited = toCents(
    marks.reduce((sum, { criterion, points }) => sum + (points === undefined ? criterion.points : 0), 0),
  );
  const soFar = `${subtotal} of ${toCents(rubric.maxScore - awaited)} points so far, with ${awaited} more for your instructor to mark`;
  const adjustments = score === undefined ? [] : (override?.adjustments.filter(({ points }) => points !== 0) ?? []);
  return {
    headline: score !== undefined ? `${score} of ${rubric.maxScore} points` : awaited > 0 ? soFar : "Not graded yet",
    notes: [
      ...(reason
        ? [
            `${STATUS_WORDS[status].replace("bot", rubric.game.playerSide ? ENEMY : "bot")}${status === "invalid" ? "" : `: ${reason.replace(/\.$/, "")}`}.`,
          ]
        : []),
      ...adjustments.map(
        ({ points, reason: why }) => `Your instructor changed the score by ${points}${why ? `: ${why}` : "."}`,
      ),
      ...(latePenalty > 0
        ? [`It was ${describeLateness(rubric.file.late, daysLate)}, which cost ${plural(latePenalty, "point")}.`]
        : []),
      ...shortened(marks.flatMap(({ remarks = [] }) => remarks)),
    ],
    marks: rows.length > 0 ? [["criterion", "asks for", "measured (95% interval)", "points"], ...rows] : [],
    loss: commonestLoss(grade, rubric),
  };
}

function commonestLoss({ candidate, publicRows }: Grade, rubric: Rubric): Advice["loss"] {
  // An enemy is meant to lose to some bots, so only the levels on which it is asked to win count.
  const asked = rubric.criteria.flatMap(({ is, measure, trials }) =>
    !rubric.game.playerSide || (measure === "win" && is === undefined) ? (trials?.practice.levels ?? []) : [],
  );
  const names = new Set(asked.map((level) => level.name));
  const ways = new Map<string, Row[]>();
  for (const row of publicRows.filter(({ level, win }) => !win && names.has(level))) {
    const way = `on ${row.level}, ${row.outcome === "error" ? row.detail : row.detail.replace(/ at \(\d+, \d+\).*$/, "")}`;
    ways.set(way, [...(ways.get(way) ?? []), row]);
  }
  const [commonest] = [...ways].toSorted(([, a], [, b]) => b.length - a.length);
  if (!commonest) return undefined;
  const [way, [{ level: name, seed }]] = commonest as [string, [Row]];
  const practiceLevel = practiceLevelsOf(rubric).find((level) => level.name === name)!;
  const played = publicRows.filter((row) => row.level === name).length;
  return {
    text: `Its commonest loss: ${way} (${commonest[1].length} of ${plural(played, "public episode")} there).`,
    command: studentCommand(rubric.game, [
      "replay",
      posix.basename(candidate!.path),
      ...levelFlags(rubric, practiceLevel),
      "--seed",
      seed,
    ]),
  };
}
