import { assumptionsOf, joinAssumptions } from "../analysis/explore/assumptions.ts";
import { describeAssumptions, describeIncomplete } from "../analysis/explore/counterexample.ts";
import { shapeOf } from "../analysis/explore/diff.ts";
import { type NodeEvent, VERBS } from "../analysis/explore/machine.ts";
import { programOf } from "../analysis/explore/machines.ts";
import { type Reach, reachOf } from "../analysis/explore/reach.ts";
import type { Incomplete } from "../analysis/explore/search.ts";
import { InputError } from "../base/diagnostic.ts";
import { listSome, plural } from "../base/wording.ts";
import type { Game } from "../game/contract.ts";
import { roleOf } from "../game/role.ts";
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
import { loadSetup } from "../load/tree-setup.ts";
import { descendants, nameOf } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { askForDialect, onceFor } from "./dialects.ts";
import type { Proof, ProofOptions } from "./diff.ts";
import { type PlannedCase, playsAlike, saveSpec } from "./spec/write-spec.ts";

interface Pinned {
  readonly cases: readonly PlannedCase[];
  readonly incomplete: Incomplete | undefined;
  readonly remarks: readonly string[];
  readonly assumptions: readonly string[];
}

/** Writes a spec whose cases give every node each result and each halt that it can have. */
export async function pin(
  game: Game,
  reference: TreeReference,
  { subtree, limit, out, role, ...setup }: ProofOptions & { readonly out: string },
): Promise<Proof> {
  const options = { role: role === undefined ? undefined : roleOf(game, role), setup: await loadSetup(setup) };
  const whole = await openSubject(game, reference, options);
  const parts: Pinned[] = [];
  for (const name of partsChosen(whole, subtree)) {
    const part = pinPart(game, partOf(whole, name), limit);
    if (typeof part === "string")
      return { verdict: "undecided", lines: [`Undecided: ${whole.name} was not pinned.`, part] };
    parts.push(name === subtree ? part : { ...part, cases: part.cases.map((one) => ({ ...one, subtree: name })) });
  }
  const cases = parts.flatMap((part) => part.cases);
  const incomplete = parts.find((part) => part.incomplete)?.incomplete;
  const why = incomplete ? describeIncomplete(incomplete, (node) => placeIn(whole, node)) : [];
  if (cases.length === 0)
    throw new InputError(
      `nothing can be pinned. ${why[0] ?? "No tick ends."} A subtree without that can be, with --subtree.`,
    );
  const subject = subtree === undefined ? whole : partOf(whole, subtree);
  const saved = saveSpec(out, "pin", { game, subject, subtree, cases });
  const ticks = cases.reduce((sum, one) => sum + one.ticks, 0);
  const count = `${plural(cases.length, "case")}, of ${plural(ticks, "tick")} in all,`;
  if (incomplete)
    return {
      verdict: "undecided",
      saved,
      lines: [`Undecided: ${count} cover what was found, but ${whole.name} may be able to do more.`, ...why],
    };
  const assumptions = joinAssumptions(
    parts.flatMap((part) => part.assumptions),
    readingsOf(whole),
  );
  return {
    verdict: "proved",
    assumptions,
    saved,
    lines: [
      `${count} give every node of ${whole.name} each result and each halt that it can have.`,
      ...new Set(parts.flatMap(({ remarks }) => remarks)),
      ...describeAssumptions("This", assumptions),
    ],
  };
}

/** Returns a question, if the dialects that fit the tree do not agree on it. */
function pinPart(game: Game, subject: Subject, limit: number | undefined): Pinned | string {
  const readings = readingsOf(subject);
  const reaches: (Reach & { cases: PlannedCase[] })[] = [];
  for (const reading of new Set(onceFor(readings, shapeOf, (one) => one))) {
    const reach = reachOf(reading, exploreOptionsOf(game, reading, limit), true);
    const cases = reach.scenarios().map((scenario) => ({ ...scenario, name: describeMark(scenario.mark) }));
    if (!playsAlike(game, readings, cases)) {
      const clauseOf = (one: Subject): string =>
        `it does ${playsAlike(game, [reading, one], cases) ? "one thing" : "another"}`;
      return askForDialect(readings.map((one) => [[one], clauseOf(one)]));
    }
    reaches.push({ ...reach, cases });
  }
  return {
    cases: reaches[0]!.cases,
    incomplete: reaches.find((reach) => reach.incomplete)?.incomplete,
    remarks: remarksOn(subject, reaches[0]!),
    assumptions: subject.isForeign ? reaches.flatMap(({ explorer }) => assumptionsOf([subject], explorer)) : [],
  };
}

function remarksOn(subject: Subject, { marks, throws }: Reach): string[] {
  const named = (node: ExpandedNode): string => `${placeIn(subject, node)}: ${nameOf(node)}`;
  const ticked = new Set(marks.flatMap(({ node, what }) => (what === "ticked" ? node.id : [])));
  const dead = descendants(subject.root).flatMap(({ id, children }) =>
    ticked.has(id) ? children.filter((child) => !ticked.has(child.id)) : [],
  );
  const unknown = (programOf(subject)?.instances ?? []).flatMap(({ children, node, outside }) =>
    outside && (children.length > 0 || node.xml?.tag.startsWith("SubTree")) ? nameOf(node) : [],
  );
  return [
    ...dead.map((node) => `${named(node)} can never be ticked.`),
    ...throws.map(({ node, reason }) => `${named(node)} can throw, since ${reason}.`),
    ...(unknown.length > 0
      ? [`btlab does not know ${listSome([...new Set(unknown)], 6)}, so the cases script what each does.`]
      : []),
  ];
}

function describeMark({ node, what, how }: NodeEvent): string {
  return [node.label ?? nameOf(node), node.at && `on line ${node.at.line}`, VERBS[what], how].filter(Boolean).join(" ");
}
