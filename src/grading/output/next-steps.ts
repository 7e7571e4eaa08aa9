import { dirname, join, posix } from "node:path";
import { groupBy } from "../../base/group-by.ts";
import { listed, plural, quote } from "../../base/wording.ts";
import { roundOf } from "../../game/matchup.ts";
import type { Row } from "../../game/row.ts";
import type { AdviceContext, Criterion, Hint } from "../criteria/kind.ts";
import type { Grade } from "../grade.ts";
import { roundFlags, studentCommand } from "../handout-paths.ts";
import type { Mark } from "../marks.ts";
import { toCents } from "../points.ts";
import { ownFilesOf, practiceMatchupsOf, type Rubric } from "../rubric/rubric.ts";

// What a student can do about each lost point.

export interface NextStep extends Hint {
  readonly criterion: Criterion;
  /** How many it lost. */
  readonly points: number;
}

/** A student who grades their own work gives the tree's path as `given`, and their other files are beside it. */
export function adviceContext(grade: Grade, rubric: Rubric, given?: string): AdviceContext {
  const handedOut = [rubric.starterName, ...ownFilesOf(rubric).map(({ name }) => name)];
  function nameOf(path: string): string {
    if (given !== undefined) return join(dirname(given), path);
    // A platform numbers a file that is handed in again, as bot-1.yaml, but the student's own copy has no number.
    const name = posix.basename(path);
    return handedOut.find((own) => own === name.replace(/(-\d+| ?\(\d+\))+(?=\.\w+$)/, "")) ?? name;
  }
  const file = given ?? (grade.candidate ? nameOf(grade.candidate.path) : rubric.starterName);
  const command = (...words: (string | number)[]): string => studentCommand(rubric.role.game, words);
  function replayCommand(row: Row): string {
    const matchup = practiceMatchupsOf(rubric).find(({ name }) => name === row.level)!;
    return command("replay", file, ...roundFlags(roundOf(matchup, row)));
  }
  return { file, nameOf, publicRows: grade.publicRows, command, replayCommand };
}

/** One for each criterion on which points were lost, the costliest first. */
export function nextSteps({ marks }: Grade, context: AdviceContext): NextStep[] {
  const lost = ({ criterion, points = criterion.points }: Mark): number => toCents(criterion.points - points);
  const short = marks.filter((mark) => lost(mark) > 0 && (mark.criterion.advise ?? mark.heldBackBy));
  const hints = new Map(
    short.map((mark) => [mark.criterion.name, mark.share! < 1 ? mark.criterion.advise?.(mark, context) : undefined]),
  );
  return short
    .toSorted((a, b) => lost(b) - lost(a))
    .map((mark) => ({ criterion: mark.criterion, points: lost(mark), ...obstaclesTo(mark, hints) }));
}

/** The criteria that hold it back, and what it lacks by itself, unless they lack the very same. */
function obstaclesTo({ criterion, heldBackBy = [] }: Mark, hints: ReadonlyMap<string, Hint | undefined>): Hint {
  const own = hints.get(criterion.name);
  if (heldBackBy.length === 0) return own!;
  const others = `It cannot earn all its points until ${listed(heldBackBy.map(quote))} ${heldBackBy.length > 1 ? "do" : "does"}.`;
  if (!own || heldBackBy.some((name) => hints.get(name)?.text === own.text)) return { text: others };
  return { ...own, text: `${others} It also falls short by itself. ${own.text}` };
}

/** Steps that give the same advice become one, under a title that names them all. */
export function withTitles(steps: readonly NextStep[]): (Hint & { readonly title: string })[] {
  const alike = groupBy(steps, ({ command, criterion, text }) => (command ? `${command} ${text}` : criterion));
  const pointsOf = (some: readonly NextStep[]): number => toCents(some.reduce((sum, { points }) => sum + points, 0));
  return [...alike.values()]
    .toSorted((a, b) => pointsOf(b) - pointsOf(a))
    .map((some) => ({
      ...some[0]!,
      title: `${listed(some.map(({ criterion }) => criterion.name))}: ${plural(pointsOf(some), "point")} to gain`,
    }));
}

/** The first public episode in which a bot's own code failed. */
export function errorHint({ publicRows, replayCommand }: AdviceContext): Hint | undefined {
  const row = publicRows.find(({ outcome }) => outcome === "error");
  return (
    row && {
      text: `The first error was on ${row.level}, seed ${row.seed}: ${row.detail.replace(/\.$/, "")}. To watch it:`,
      command: replayCommand(row),
    }
  );
}

export function linesOfHint({ command, text }: Hint): string[] {
  return [...text.split("\n"), ...(command ? [`  ${command}`] : [])];
}
