// What a student can do about each lost point. Episodes are public ones only, since even a bot's error text could carry a secret.
import { posix } from "node:path";
import { listSome, plural } from "../../base/wording.ts";
import type { Row } from "../../game/row.ts";
import { showFigure } from "../goals.ts";
import type { Grade } from "../grade.ts";
import { levelFlags, studentCommand } from "../handout.ts";
import { type Mark, pointsFor, valueIn } from "../marks.ts";
import { shortened } from "../open-work.ts";
import { toCents } from "../points.ts";
import { isShare } from "../rubric/check.ts";
import { type Criterion, practiceLevelsOf, type Rubric } from "../rubric/rubric.ts";
import { GIVEN_SPECS } from "../specs.ts";

export interface Hint {
  readonly text: string;
  readonly command?: string;
}

export interface Step extends Hint {
  readonly criterion: Criterion;
  readonly title: string;
}

/** One for each criterion on which points were lost, the costliest first. `file` is how commands name the tree. */
export function nextSteps(grade: Grade, rubric: Rubric, file = fileOf(grade)): Step[] {
  const lost = ({ criterion, points = criterion.points }: Mark): number => toCents(criterion.points - points);
  return grade.marks
    .filter((mark) => lost(mark) > 0 && !mark.criterion.byHand)
    .toSorted((a, b) => lost(b) - lost(a))
    .map((mark) => ({
      criterion: mark.criterion,
      title: `${mark.criterion.name}: ${plural(lost(mark), "point")} to gain`,
      ...hintFor(mark, grade, rubric, file),
    }));
}

function fileOf({ candidate }: Grade): string {
  return posix.basename(candidate?.path ?? "");
}

function hintFor(mark: Mark, grade: Grade, rubric: Rubric, file: string): Hint {
  const { count, hidden, mustNotUse, mustUse, ownSpec, episodes } = mark.criterion;
  const command = (...words: string[]): string => studentCommand(rubric.game, words);
  if (mark.unmet) return { text: `This counts only once "${mark.unmet}" has full points.` };
  if (episodes)
    return (
      episodeHint(mark, grade, rubric, file) ?? {
        text: "The public episodes meet this, but the hidden ones did not. Play other seeds and levels to find where it falls short.",
        command: command("run", file, "--seeds", "1000..1499"),
      }
    );
  if (mustUse ?? mustNotUse) return { text: mark.remarks!.join(" ") };
  if (count === "subtrees" && !isTooHigh(mark)) return { text: describeSubtrees(mark) };
  if (count)
    return isTooHigh(mark)
      ? {
          text: `The tree's ${count} came to ${mark.measured}. See which branches it can do without:`,
          command: command("ablate", file),
        }
      : { text: `The tree's ${count} came to ${mark.measured}, which is too few.` };
  const remarks = shortened(mark.remarks ?? []).join("\n");
  if (hidden) return { text: "Some hidden cases fail. Read again what the assignment asks of the tree." };
  if (ownSpec && grade.ownSpecs?.size === 0)
    return { text: "Hand in a spec file with your tree, with cases that test it." };
  return ownSpec
    ? {
        text: `Add cases for what your spec leaves out.\n${remarks}`.trim(),
        command: command("test", "spec.yaml", "--coverage"),
      }
    : { text: `Change your tree so that these cases pass.\n${remarks}`.trim(), command: command("test", GIVEN_SPECS) };
}

function isTooHigh({ criterion: { atMost, fullAt = 1, zeroAt = 0 }, publicFigure }: Mark): boolean {
  return fullAt < zeroAt || publicFigure! > (atMost ?? Infinity);
}

function describeSubtrees({ measured, remarks = [] }: Mark): string {
  const rule = `A named subtree counts if it has several nodes and makes a difference, and this tree has ${measured} of those.`;
  return remarks.length > 0 ? `${rule} ${listSome(remarks, 8)}.` : `${rule} Name more of its branches.`;
}

/** An episode that bears on a criterion, if the public ones fall short of it. It says nothing of the hidden ones. */
export function episodeHint(mark: Mark, grade: Grade, rubric: Rubric, file = fileOf(grade)): Hint | undefined {
  const { criterion, publicFigure } = mark;
  if (!criterion.episodes) return undefined;
  if (publicFigure !== undefined && pointsFor(criterion, publicFigure) >= toCents(criterion.points)) return undefined;
  const { levels, seeds } = criterion.episodes.practice;
  const [names, own] = [new Set(levels.map(({ name }) => name)), new Set(seeds)];
  const rows = grade.publicRows.filter(({ level, seed }) => names.has(level) && own.has(seed));
  const counted = rows.filter(({ win }) => criterion.over !== "wins" || win);
  const found =
    publicFigure === undefined
      ? commonestOf(
          rows.filter(({ win }) => !win),
          rows,
        )
      : isShare(criterion)
        ? commonestOf(
            rows.filter((row) => valueIn(row, criterion) === Number(isTooHigh(mark))),
            rows,
          )
        : worstOf(counted, mark);
  if (!found && publicFigure === undefined)
    return { text: `There was nothing to measure, since ${criterion.per} was 0 in every public episode.` };
  return found && { text: `${found.text} To watch it:`, command: replayCommand(rubric, file, found.row) };
}

interface Example {
  readonly row: Row;
  readonly text: string;
}

function commonestOf(some: readonly Row[], all: readonly Row[]): Example | undefined {
  // Details that differ only from their first figure in brackets on, such as a position, are one way to end.
  const endingOf = ({ detail, outcome }: Row): string =>
    outcome === "error" ? detail : detail.replace(/ (at )?\(\d.*$/, "");
  const wayOf = (row: Row): string => `${row.level}: ${endingOf(row)}`;
  const ways = new Map<string, Row[]>();
  for (const row of some) ways.set(wayOf(row), [...(ways.get(wayOf(row)) ?? []), row]);
  const [commonest] = [...ways.values()].toSorted((a, b) => b.length - a.length);
  if (!commonest) return undefined;
  const row = commonest[0]!;
  const played = plural(all.filter(({ level }) => level === row.level).length, "public episode");
  return {
    row,
    text: `In ${commonest.length} of ${played} on ${row.level}, ${row.win ? "it won, which counts against it here" : `the game ended with "${endingOf(row)}"`}.`,
  };
}

function worstOf(rows: readonly Row[], mark: Mark): Example | undefined {
  const { criterion } = mark;
  const { measure, per } = criterion;
  const figureOf = (row: Row): number => valueIn(row, criterion) / (per ? row[per]! : 1);
  const sorted = rows.filter((row) => Number.isFinite(figureOf(row))).toSorted((a, b) => figureOf(a) - figureOf(b));
  const row = isTooHigh(mark) ? sorted.at(-1) : sorted[0];
  if (!row) return undefined;
  const figure = `${measure}${per ? ` over ${per}` : ""} was ${showFigure(criterion, figureOf(row))}`;
  return { row, text: `In its worst public episode, on ${row.level}, ${figure}.` };
}

/** The first public episode in which the bot's own code failed. */
export function errorHint(grade: Grade, rubric: Rubric, file = fileOf(grade)): Hint | undefined {
  const row = grade.publicRows.find(({ outcome }) => outcome === "error");
  return (
    row && {
      text: `The first error was on ${row.level}, seed ${row.seed}: ${row.detail.replace(/\.$/, "")}. To watch it:`,
      command: replayCommand(rubric, file, row),
    }
  );
}

function replayCommand(rubric: Rubric, file: string, { level, seed }: Row): string {
  const flags = levelFlags(
    rubric,
    practiceLevelsOf(rubric).find(({ name }) => name === level)!,
  );
  return studentCommand(rubric.game, ["replay", file, ...flags, "--seed", seed]);
}

export function linesOfHint({ command, text }: Hint): string[] {
  return [...text.split("\n"), ...(command ? [`  ${command}`] : [])];
}
