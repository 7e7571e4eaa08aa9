import { describeAssumptions, describeIncomplete } from "../analysis/explore/counterexample.ts";
import { diffTrees, describeDivergence } from "../analysis/explore/diff.ts";
import { InputError } from "../base/diagnostic.ts";
import { listed, plural, shorten } from "../base/wording.ts";
import { loadEach } from "../files/references.ts";
import type { Game } from "../game/contract.ts";
import type { LeafResolution } from "../game/read-bot.ts";
import { roleOf } from "../game/role.ts";
import type { Unread } from "../language/read-tree-file.ts";
import { openSubject, partOf, placeIn, type Subject } from "../load/subject.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { saveSpec } from "./spec/write-spec.ts";

export interface ProofOptions {
  /** Only this subtree. */
  readonly subtree?: string;
  /** Which of the game's roles the trees are for, if their files do not say. */
  readonly role?: string;
  /** How many states the explorer may visit. 300,000 by default. */
  readonly limit?: number;
  /** A spec file to write. One that is already there is replaced only if the same command wrote it. */
  readonly out?: string;
}

export interface Proof {
  readonly verdict: "proved" | "refuted" | "undecided";
  /** What the command prints. */
  readonly lines: readonly string[];
  /** For a verdict of `proved`: what it rests on. The lines say this too. */
  readonly assumptions?: readonly string[];
  readonly saved?: string;
}

/** Whether two trees always give the same actions and halts, in order, and the same result. */
export async function diff(
  game: Game,
  references: readonly [string, string],
  options: ProofOptions = {},
): Promise<Proof> {
  return diffSubjects(game, await openAlike(game, references, options.role), options);
}

export function diffSubjects(game: Game, wholes: readonly Subject[], { subtree, limit, out }: ProofOptions): Proof {
  const subjects = wholes.map((subject) => partOf(subject, subtree));
  const [before, after] = subjects as [Subject, Subject];
  const placeOf = (node: ExpandedNode, tree: number): string => placeIn(subjects[tree]!, node);
  const both = `${before.name} and ${after.name}`;
  const difference = diffTrees(before, after, { tickSeconds: 1 / game.ticksPerSecond, limit });
  const undecided = (lines: readonly string[]): Proof => ({
    verdict: "undecided",
    lines: [`Undecided: no difference between ${both} was found, but there may be one.`, ...lines],
  });
  if (difference.verdict === "undecided") {
    const { counterexample } = difference.incomplete;
    const told = counterexample ? ["", ...describeDivergence(counterexample, [before.name, after.name], placeOf)] : [];
    return undecided([...describeIncomplete(difference.incomplete, placeOf), ...told]);
  }
  if (difference.verdict === "proved") {
    const unseen = unseenDifference(before, after);
    if (unseen) return undecided([unseen]);
    const { assumptions } = difference;
    const same = `${both} are the same: they always give the same actions and halts, in order, and the same result.`;
    return { verdict: "proved", assumptions, lines: [same, ...describeAssumptions("This", assumptions)] };
  }
  const { divergence, scenario } = difference;
  const lines = [
    `${both} differ. The shortest counterexample has ${plural(divergence.tick, "tick")}.`,
    "",
    ...describeDivergence(divergence, [before.name, after.name], placeOf),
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

/** A sentence on what the two files do not share and the explorer does not look at, if there is anything. */
function unseenDifference(before: Subject, after: Subject): string | undefined {
  if (before.bot?.script?.portable !== after.bot?.script?.portable)
    return "The trees are the same, but the code of their own leaves cannot be compared.";
  const unreadIn = ({ bot }: Subject): Unread[] => (bot?.unread ?? []).toSorted((a, b) => (a.text < b.text ? -1 : 1));
  const [first, second] = [unreadIn(before), unreadIn(after)];
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    const [one, other] = [first[index], second[index]];
    if (one?.text === other?.text) continue;
    const [subject, odd] = one && (!other || one.text < other.text) ? [before, one] : [after, other!];
    return `${placeIn(subject, odd)}: only this file has ${shorten(odd.text, 100)} here, and btlab does not know what that does.`;
  }
  return undefined;
}

/** If only one has leaves that the game lacks, the game's facts about the other's leaves would be a false difference. */
async function openAlike(game: Game, references: readonly string[], name: string | undefined): Promise<Subject[]> {
  let role = name === undefined ? undefined : roleOf(game, name);
  const open = (leaves?: LeafResolution): Promise<Subject[]> =>
    loadEach(references, (reference) => openSubject(game, reference, { leaves, role }));
  let subjects = await open();
  // A tree that is valid in several roles takes the other tree's.
  if (subjects[0]!.key !== subjects[1]!.key) {
    role = subjects.map(({ key }) => roleOf(game, key)).find((one) => one !== roleOf(game));
    const described = listed(subjects.map((one) => `${one.name} (${one.key})`));
    subjects = await open().catch(() =>
      Promise.reject(new InputError(`${described} are trees for different roles, so they cannot be compared.`)),
    );
  }
  const foreignIn = (some: readonly Subject[]): number => some.filter(({ bot }) => bot?.foreign).length;
  if (foreignIn(subjects) !== 1) return subjects;
  const asGames = await open("if all match");
  return foreignIn(asGames) === 0 ? asGames : open("never");
}
