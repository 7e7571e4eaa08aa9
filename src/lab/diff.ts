import { diffTrees, tellParting } from "../analysis/explore/diff.ts";
import { describeShortfall } from "../analysis/explore/story.ts";
import { InputError } from "../base/diagnostic.ts";
import { listed, plural } from "../base/wording.ts";
import { loadEach } from "../files/references.ts";
import type { Game } from "../game/contract.ts";
import type { GamesLeaves } from "../game/read-bot.ts";
import { openSubject, partOf, placeIn, type Subject } from "../load/subject.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { saveSpec } from "./spec/write-spec.ts";

export interface ProofOptions {
  /** Only this subtree. */
  readonly subtree?: string;
  /** How many situations the explorer may visit. 300,000 by default. */
  readonly limit?: number;
  /** A spec file to write. One that is already there is replaced only if the same command wrote it. */
  readonly out?: string;
}

export interface Proof {
  readonly verdict: "proved" | "refuted" | "undecided";
  /** What the command prints. */
  readonly lines: readonly string[];
  readonly saved?: string;
}

/** Whether two trees always give the same actions and halts, in order, and the same result. */
export async function diff(
  game: Game,
  references: readonly [string, string],
  { subtree, limit, out }: ProofOptions = {},
): Promise<Proof> {
  const subjects = (await openAlike(game, references)).map((subject) => partOf(subject, subtree));
  const [before, after] = subjects as [Subject, Subject];
  const placeOf = (node: ExpandedNode, tree: number): string => placeIn(subjects[tree]!, node);
  const both = `${before.name} and ${after.name}`;
  const difference = diffTrees(before, after, { tickSeconds: 1 / game.ticksPerSecond, limit });
  const undecided = (lines: readonly string[]): Proof => ({
    verdict: "undecided",
    lines: [`Undecided: no difference between ${both} was found, but there may be one.`, ...lines],
  });
  if (difference.verdict === "undecided") return undecided(describeShortfall(difference.shortfall, placeOf));
  if (difference.verdict === "proved") {
    if (before.bot?.script?.portable !== after.bot?.script?.portable)
      return undecided(["The trees are the same, but the code of their own leaves cannot be compared."]);
    return {
      verdict: "proved",
      lines: [`${both} are the same: they always give the same actions and halts, in order, and the same result.`],
    };
  }
  const { parting, scenario } = difference;
  const lines = [
    `${both} differ. The shortest story in which they part has ${plural(parting.tick, "tick")}.`,
    "",
    ...tellParting(parting, [before.name, after.name], placeOf),
  ];
  if (out === undefined) return { verdict: "refuted", lines };
  if (!scenario)
    return {
      verdict: "refuted",
      lines: [...lines, "", `No spec was written, since ${before.name} then meets a node that cannot be ticked.`],
    };
  const cases = [{ ...scenario, name: `where ${after.name} parts from it` }];
  return { verdict: "refuted", lines, saved: saveSpec(out, "diff", { game, subject: before, subtree, cases }) };
}

/** If only one has leaves that the game lacks, the game's facts about the other's leaves would be a false difference. */
async function openAlike(game: Game, references: readonly string[]): Promise<Subject[]> {
  const open = (games?: GamesLeaves): Promise<Subject[]> =>
    loadEach(references, (reference) => openSubject(game, reference, { games }));
  const subjects = await open();
  if (new Set(subjects.map(({ key }) => key)).size > 1)
    throw new InputError(
      `${listed(subjects.map(({ name, key }) => `${name} (${key})`))} are trees for different roles, so they cannot be compared.`,
    );
  const foreignIn = (some: readonly Subject[]): number => some.filter(({ bot }) => bot?.foreign).length;
  if (foreignIn(subjects) !== 1) return subjects;
  const asGames = await open("if it has them all");
  return foreignIn(asGames) === 0 ? asGames : open("never");
}
