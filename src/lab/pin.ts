import { describeAssumptions, describeIncomplete } from "../analysis/explore/counterexample.ts";
import { assumptionsOf } from "../analysis/explore/decide.ts";
import { type NodeEvent, VERBS } from "../analysis/explore/machine.ts";
import { doubtAbout, reachOf } from "../analysis/explore/reach.ts";
import { InputError } from "../base/diagnostic.ts";
import { plural } from "../base/wording.ts";
import type { Game } from "../game/contract.ts";
import { roleOf } from "../game/role.ts";
import { openSubject, partOf, placeIn } from "../load/subject.ts";
import { descendants, nameOf } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Proof, ProofOptions } from "./diff.ts";
import { saveSpec } from "./spec/write-spec.ts";

/** Writes a spec whose cases give every node each result and each halt that it can have. */
export async function pin(
  game: Game,
  reference: string,
  { subtree, limit, out, role }: ProofOptions & { readonly out: string },
): Promise<Proof> {
  const subject = partOf(
    await openSubject(game, reference, { role: role === undefined ? undefined : roleOf(game, role) }),
    subtree,
  );
  const placeOf = (node: ExpandedNode): string => placeIn(subject, node);
  const options = { tickSeconds: 1 / game.ticksPerSecond, limit };
  const reach = reachOf(subject, options);
  const { marks, incomplete = doubtAbout(reach, subject, options) } = reach;
  const cases = reach.scenarios().map((scenario) => ({ ...scenario, name: describeMark(scenario.mark) }));
  const why = incomplete ? describeIncomplete(incomplete, placeOf) : [];
  if (cases.length === 0)
    throw new InputError(`nothing can be pinned. ${why[0]} A subtree without that can be, with --subtree.`);
  const saved = saveSpec(out, "pin", { game, subject, subtree, cases });
  const count = `${plural(cases.length, "case")}, of ${plural(
    cases.reduce((sum, { ticks }) => sum + ticks, 0),
    "tick",
  )} in all,`;
  if (incomplete)
    return {
      verdict: "undecided",
      saved,
      lines: [`Undecided: ${count} cover what was found, but ${subject.name} may be able to do more.`, ...why],
    };
  const ticked = new Set(marks.map(({ node }) => node.id));
  const dead = descendants(subject.root).flatMap(({ id, children }) =>
    ticked.has(id) ? children.filter((child) => !ticked.has(child.id)) : [],
  );
  const assumptions = subject.isForeign ? assumptionsOf([subject], reach.explorer) : [];
  return {
    verdict: "proved",
    assumptions,
    saved,
    lines: [
      `${count} give every node of ${subject.name} each result and each halt that it can have.`,
      ...new Set(dead.map((node) => `${placeOf(node)}: ${nameOf(node)} can never be ticked.`)),
      ...describeAssumptions("This", assumptions),
    ],
  };
}

function describeMark({ node, what, how }: NodeEvent): string {
  return [node.label ?? nameOf(node), node.at && `on line ${node.at.line}`, VERBS[what], how].filter(Boolean).join(" ");
}
