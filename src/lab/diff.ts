import { joinAssumptions } from "../analysis/explore/assumptions.ts";
import { describeAssumptions, describeIncomplete, unknownNodesOn } from "../analysis/explore/counterexample.ts";
import { describeDivergence, diffTrees, shapeOf } from "../analysis/explore/diff.ts";
import { InputError } from "../base/diagnostic.ts";
import { listed, plural, shorten } from "../base/wording.ts";
import { loadEach } from "../files/references.ts";
import type { Game } from "../game/contract.ts";
import type { LeafResolution } from "../game/read-bot.ts";
import { roleOf } from "../game/role.ts";
import type { Unread } from "../language/read-tree-file.ts";
import {
  exploreOptionsOf,
  openSubject,
  partOf,
  partsChosen,
  placeIn,
  readingsOf,
  type Subject,
  type TreeReference,
} from "../load/subject.ts";
import { type LoadedSetup, loadSetup, type TreeSetup } from "../load/tree-setup.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { askForDialect, dialectsOf, onceFor } from "./dialects.ts";
import { playsAlike, saveSpec } from "./spec/write-spec.ts";

export interface ProofOptions extends TreeSetup {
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
  references: readonly [TreeReference, TreeReference],
  options: ProofOptions = {},
): Promise<Proof> {
  return diffSubjects(game, await openAlike(game, references, options.role, await loadSetup(options)), options);
}

/** Two files that each have several trees and no main one are compared tree by tree. */
export function diffSubjects(game: Game, wholes: readonly Subject[], options: ProofOptions): Proof {
  const [names, others] = wholes.map((whole) =>
    partsChosen(whole, options.subtree).toSorted((a, b) => (a! < b! ? -1 : 1)),
  );
  if (names![0] === options.subtree || String(names) !== String(others)) return diffPart(game, wholes, options);
  const proofs: Proof[] = [];
  for (const subtree of names!) {
    const proof = diffPart(game, wholes, { ...options, subtree });
    proofs.push(proof.verdict === "proved" ? proof : { ...proof, lines: [`In the tree ${subtree}:`, ...proof.lines] });
    if (proof.verdict === "refuted") return proofs.at(-1)!;
  }
  const assumptions = joinAssumptions(
    proofs.flatMap((proof) => proof.assumptions ?? []),
    wholes.flatMap(readingsOf),
  );
  const lines = [proofs[0]!.lines[0]!, ...describeAssumptions("This", assumptions)];
  return proofs.find(({ verdict }) => verdict === "undecided") ?? { verdict: "proved", assumptions, lines };
}

function diffPart(game: Game, wholes: readonly Subject[], { subtree, limit, out }: ProofOptions): Proof {
  const pairs = pairsOf(...(wholes.map((subject) => readingsOf(partOf(subject, subtree))) as [Subject[], Subject[]]));
  const differences = onceFor(
    pairs,
    (pair) => pair.map(shapeOf).join(),
    ([first, second]) => diffTrees(first, second, exploreOptionsOf(game, first, limit)),
  );
  const [pair, difference] = [pairs[0]!, differences[0]!];
  const [before, after] = pair;
  const placeOf = (node: ExpandedNode, tree: number): string => placeIn(pair[tree]!, node);
  const both = `${before.name} and ${after.name}`;
  const undecided = (lines: readonly string[]): Proof => ({
    verdict: "undecided",
    lines: [`Undecided: ${both} may differ.`, ...lines],
  });
  if (differences.some(({ verdict }) => verdict !== difference.verdict))
    return undecided([askForDialect(pairs.map((one, index) => [one, CLAUSES[differences[index]!.verdict]]))]);
  if (difference.verdict === "undecided") {
    const { counterexample } = difference.incomplete;
    const told = counterexample ? ["", ...describeDivergence(counterexample, [before.name, after.name], placeOf)] : [];
    return undecided([...describeIncomplete(difference.incomplete, placeOf), ...told]);
  }
  if (difference.verdict === "proved") {
    const unseen = pairs.map((one) => unseenDifference(...one)).find(Boolean);
    if (unseen) return undecided([unseen]);
    const assumptions = joinAssumptions(
      differences.flatMap((one) => ("assumptions" in one ? one.assumptions : [])),
      pairs.flat(),
    );
    const same = `${both} are the same: they always give the same actions and halts, in order, and the same result.`;
    return { verdict: "proved", assumptions, lines: [same, ...describeAssumptions("This", assumptions)] };
  }
  const { divergence, isShortest, scenario } = difference;
  const unknown = unknownNodesOn(divergence);
  const condition = unknown.length > 0 ? `, if ${listed(unknown)} can do as shown` : "";
  const cases = scenario ? [{ ...scenario, name: `first difference from ${after.name}` }] : [];
  const isOfOneDialect =
    scenario &&
    !playsAlike(
      game,
      pairs.map(([first]) => first),
      cases,
    );
  const lines = [
    `${both} differ${condition}. ${isShortest ? "The shortest" : "This"} counterexample has ${plural(divergence.tick, "tick")}.`,
    ...(isOfOneDialect
      ? [`They differ in each dialect that fits them. This is how they do in ${dialectsOf(pair)}.`]
      : []),
    "",
    ...describeDivergence(divergence, [before.name, after.name], placeOf),
  ];
  if (out === undefined) return { verdict: "refuted", lines };
  if (!scenario)
    return {
      verdict: "refuted",
      lines: [...lines, "", `No spec was written, since no way was found for ${before.name} to finish that tick.`],
    };
  const subject = isOfOneDialect ? { ...before, setup: { ...before.setup, dialect: before.dialect?.name } } : before;
  return { verdict: "refuted", lines, saved: saveSpec(out, "diff", { game, subject, subtree, cases }) };
}

const CLAUSES = { proved: "they are the same", refuted: "they differ", undecided: "it is undecided" };

/** Two files that could be for the same version, or the same release of Nav2, and leave it open, are for the same one. */
function pairsOf(firsts: readonly Subject[], seconds: readonly Subject[]): [Subject, Subject][] {
  function agreeOn(traitOf: (subject: Subject) => unknown, first: Subject, second: Subject): boolean {
    const [one, other] = [traitOf(first), traitOf(second)];
    const isOpen = (some: readonly Subject[]): boolean =>
      [one, other].every((trait) => some.map(traitOf).includes(trait));
    return one === other || !isOpen(firsts) || !isOpen(seconds);
  }
  const traits = [({ bot }: Subject) => bot?.tree.xml?.version, ({ dialect }: Subject) => dialect?.name];
  const pairs = firsts.flatMap((first) => seconds.map((second): [Subject, Subject] => [first, second]));
  const isAlike = (pair: [Subject, Subject]): number =>
    traits.filter((traitOf) => traitOf(pair[0]) === traitOf(pair[1])).length;
  return pairs
    .filter((pair) => traits.every((traitOf) => agreeOn(traitOf, ...pair)))
    .sort((a, b) => isAlike(b) - isAlike(a));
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
    if (odd.isRefused) return `${placeIn(subject, odd)}: this file would not load: ${odd.text}`;
    return `${placeIn(subject, odd)}: only this file has ${shorten(odd.text, 100)} here, and btlab does not know what that does.`;
  }
  return undefined;
}

/** If only one has leaves that the game lacks, the game's facts about the other's leaves would be a false difference. */
async function openAlike(
  game: Game,
  references: readonly TreeReference[],
  name: string | undefined,
  setup: LoadedSetup,
): Promise<Subject[]> {
  let role = name === undefined ? undefined : roleOf(game, name);
  const open = (leaves?: LeafResolution): Promise<Subject[]> =>
    loadEach(references, (reference) => openSubject(game, reference, { leaves, role, setup }));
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
