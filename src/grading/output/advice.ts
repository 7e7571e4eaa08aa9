import { posix } from "node:path";
import { plural } from "../../base/wording.ts";
import type { Row } from "../../game/row.ts";
import type { Grade } from "../grade.ts";
import { levelReference, studentCommand } from "../handout.ts";
import { describeGoal } from "../marks.ts";
import { practiceLevelsOf, type Rubric } from "../rubric.ts";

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
  const { marks, override, reason, score, status } = grade;
  const rows = marks.map(({ criterion, measured, points }) => [
    criterion.name,
    describeGoal(criterion),
    measured,
    `${points} / ${criterion.points}`,
  ]);
  return {
    headline: score === undefined ? "Not graded yet" : `${score} of ${rubric.maxScore} points`,
    notes: [
      ...(reason ? [`${STATUS_WORDS[status]}${status === "invalid" ? "" : `: ${reason.replace(/\.$/, "")}`}.`] : []),
      ...(override?.adjustment && score !== undefined
        ? [
            `Your instructor changed the score by ${override.adjustment}${override.reason ? `: ${override.reason}` : "."}`,
          ]
        : []),
    ],
    marks: rows.length > 0 ? [["criterion", "asks for", "measured (95% interval)", "points"], ...rows] : [],
    loss: commonestLoss(grade, rubric),
  };
}

function commonestLoss({ candidate, publicRows }: Grade, rubric: Rubric): Advice["loss"] {
  const ways = new Map<string, Row[]>();
  for (const row of publicRows.filter(({ win }) => !win)) {
    const way = `on ${row.level}, ${row.outcome === "error" ? row.detail : row.detail.replace(/ at \(\d+, \d+\).*$/, "")}`;
    ways.set(way, [...(ways.get(way) ?? []), row]);
  }
  const [commonest] = [...ways].toSorted(([, a], [, b]) => b.length - a.length);
  if (!commonest) return undefined;
  const [way, [{ level: name, seed }]] = commonest as [string, [Row]];
  const practiceLevel = practiceLevelsOf(rubric).find((level) => level.name === name)!;
  const reference = levelReference(rubric.game, practiceLevel);
  const played = publicRows.filter((row) => row.level === name).length;
  return {
    text: `Its commonest loss: ${way} (${commonest[1].length} of ${plural(played, "public episode")} there).`,
    command: studentCommand(rubric.game, [
      "replay",
      posix.basename(candidate!.path),
      "--level",
      reference,
      "--seed",
      seed,
    ]),
  };
}
