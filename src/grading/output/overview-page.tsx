import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { figure, listed, percent, plural } from "../../base/wording.ts";
import { BLUE, chart, GREY, wholeOnly } from "../../reports/chart.ts";
import { Captioned, renderPage, Table } from "../../reports/page.tsx";
import { type Group, groupsOf } from "../copying/groups.ts";
import type { Resemblance } from "../copying/similarity.ts";
import { isByHand } from "../criteria/by-hand.ts";
import { awaitsMarks, type Grade } from "../grade.ts";
import { describeLateness } from "../late.ts";
import { FLAGGED } from "../open-work.ts";
import { totalAdjustment } from "../overrides.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { yardstickCells } from "../yardsticks.ts";
import { fileKey, handedInFiles, handedInFolder } from "./file-key.ts";

const SCORE_BINS = 20;

interface Overview {
  readonly grades: readonly Grade[];
  readonly yardsticks: readonly Grade[];
  readonly resemblances: readonly Resemblance[];
  readonly notes: readonly string[];
}

export function overviewPage(rubric: Rubric, { grades, notes, resemblances, yardsticks }: Overview): string {
  const scores = grades.flatMap(({ score }) => score ?? []).toSorted((a, b) => a - b);
  const median = (scores[(scores.length - 1) >> 1]! + scores[scores.length >> 1]!) / 2;
  const troubled = grades
    .filter(({ override, reason, score }) => reason && (score === undefined || totalAdjustment(override) === undefined))
    .toSorted((a, b) => Number(a.score !== undefined) - Number(b.score !== undefined));
  const unmarked = grades.filter(awaitsMarks).length;
  const undecided = grades.length - scores.length - unmarked;
  const hasHandMarks = rubric.criteria.some(isByHand);
  const widest = Math.max(0, ...grades.map(({ margin }) => margin));
  const borderline = grades.filter(({ marks }) => marks.some((mark) => mark.borderline));
  const criterionRows = rubric.criteria.flatMap((criterion) => {
    const { name, points } = criterion;
    // Work that did not load counts as 0 here, as it does in the mean score.
    const earned = grades.flatMap(
      ({ marks, status }) =>
        marks.find((mark) => mark.criterion === criterion)?.points ??
        (isByHand(criterion) || FLAGGED.includes(status) ? [] : 0),
    );
    if (earned.length === 0) return [];
    return [
      [name, `${figure(mean(earned), 1)} / ${points}`, percent(mean(earned.map((own) => Number(own >= points))))],
    ];
  });
  return renderPage(rubric.name, [
    <h1>{rubric.name}</h1>,
    <p class="lead">
      {plural(grades.length, "submission")}.{undecided > 0 && ` ${plural(undecided, "needs", "need")} your decision.`}
      {unmarked > 0 && ` ${plural(unmarked, "awaits", "await")} your marks in marks.csv.`}
      {scores.length > 0 &&
        ` The mean is ${figure(mean(scores), 1)} and the median ${figure(median, 1)}, out of ${rubric.maxScore}.`}
      {widest > 0 && ` The choice of seeds leaves a margin of up to ${plural(widest, "point")} either way.`}
    </p>,
    notes.map((note) => <p class="alert">{note}</p>),
    scores.length > 0 && (
      <Captioned figure={{ svg: scoreChart(scores, rubric.maxScore), caption: "How many students got each score." }} />
    ),
    criterionRows.length > 0 && (
      <Table
        rows={[["criterion", "mean points", "with full points"], ...criterionRows]}
        isNumber={(column) => column > 0}
      />
    ),
    troubled.length > 0 && [
      <h2>Needs a look</h2>,
      <p class="quiet">To choose a file or change a score, add a row to overrides.csv and grade again.</p>,
      <Table
        rows={[
          ["student", "score", "why"],
          ...troubled.map((grade) => [studentCell(grade), grade.score ?? "", `${grade.status}: ${grade.reason}`]),
        ]}
      />,
    ],
    borderline.length > 0 && [
      <h2>Near misses</h2>,
      <p class="quiet">
        These missed a threshold so narrowly that other seeds could well have met it. Partial credit, or a precision in
        the rubric, would leave less to luck.
      </p>,
      <Table
        rows={[["student", "criteria"], ...borderline.map((grade) => [studentCell(grade), describeBorderline(grade)])]}
      />,
    ],
    resemblances.length > 0 && [
      <h2>Similar trees</h2>,
      <p class="quiet">
        Each row is a group of trees that resemble each other. This is evidence for you to weigh, and has changed no
        grade. Small trees are often alike by chance. similarity.csv has the evidence for each pair.
      </p>,
      <Table
        rows={[["trees", "size", "similarity"], ...groupsOf(resemblances).map(groupCells)]}
        isNumber={(column) => column > 0}
      />,
    ],
    <h2>Yardsticks</h2>,
    <p class="quiet">
      Students can read the built-in trees, so the best of these is a score that takes no work. They play only the least
      number of seeds, so their margins are wider.
    </p>,
    <Table rows={yardstickCells(yardsticks, rubric)} isNumber={(column) => column > 0} />,
    <h2>Everyone</h2>,
    <Table
      rows={[
        ["student", "score", "95% margin", "status", ...(hasHandMarks ? ["work"] : [])],
        ...grades.map((grade) => [
          studentCell(grade),
          grade.score ?? "",
          grade.status === "graded" ? `±${grade.margin}` : "",
          [
            grade.status,
            ...(grade.late ? [describeLateness(rubric.file.late, grade.daysLate)] : []),
            ...(awaitsMarks(grade) ? ["awaits marks.csv"] : []),
          ].join(", "),
          ...(hasHandMarks ? [linksToWork(grade)] : []),
        ]),
      ]}
      isNumber={(column) => column === 1 || column === 2}
    />,
  ]);
}

/** The id goes under the name, so that the score is still on a phone's screen. */
function studentCell({ id, student }: Grade): JSX.Element {
  return (
    <>
      <a href={`feedback/${fileKey(id)}.html`}>{student}</a>
      {id !== student && <div class="quiet id">{id}</div>}
    </>
  );
}

/** Only to kinds of file that cannot run code when they are opened. The rest are in the folder. */
function linksToWork({ handedIn = [], id }: Grade): JSX.Element {
  const href = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
  const paths = handedInFiles(id, handedIn).map(([path]) => path);
  const readable = paths.filter((path) => /\.(pdf|md|txt|docx|odt|png|jpe?g|mp4)$/i.test(path)).slice(0, 5);
  return (
    <>
      {readable.map((path) => [<a href={href(path)}>{path.split("/").at(-1)}</a>, ", "])}
      {paths.length > 0 && <a href={`${href(handedInFolder(id))}/`}>{plural(paths.length, "file")}</a>}
    </>
  );
}

function groupCells({ members, pairs }: Group): (string | number)[] {
  const [most, least] = [percent(pairs[0]!.similarity), percent(pairs.at(-1)!.similarity)];
  const similarity = pairs.every(({ identical }) => identical)
    ? "identical"
    : most === least
      ? most
      : `${least} to ${most}`;
  return [listed(members.map(({ label }) => label).toSorted()), members.length, similarity];
}

function describeBorderline({ marks }: Grade): string {
  return listed(
    marks.filter(({ borderline }) => borderline).map(({ criterion, measured }) => `${criterion.name}: ${measured}`),
  );
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function scoreChart(scores: readonly number[], maxScore: number): string {
  const width = maxScore / SCORE_BINS;
  const bars = Array.from({ length: SCORE_BINS }, (_, bin) => ({
    from: bin * width,
    to: (bin + 1) * width,
    students: scores.filter((score) => Math.min(SCORE_BINS - 1, Math.floor(score / width)) === bin).length,
  }));
  return chart({
    height: 240,
    marginBottom: 42,
    marginTop: 28,
    x: { label: "Score" },
    y: {
      label: "Students",
      grid: true,
      tickFormat: wholeOnly,
    },
    marks: [
      Plot.rectY(bars, { x1: "from", x2: "to", y: "students", fill: BLUE, insetRight: 1 }),
      Plot.ruleY([0], { stroke: GREY }),
    ],
  });
}
