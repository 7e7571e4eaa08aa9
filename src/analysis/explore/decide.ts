// A search's answer holds for one model of the leaves and the clock. Here it is made to hold for another program's.
import { memoize } from "../../base/memoize.ts";
import { listed } from "../../base/wording.ts";
import type { ActionStyle } from "../../cpp/dialect-names.ts";
import { describeTest } from "../../cpp/operators.ts";
import { nameOf } from "../../tree/document.ts";
import { DEFAULT_LIMIT } from "./budget.ts";
import { ticksWithoutReset } from "./counterexample.ts";
import type { Explorable } from "./model.ts";
import { type ExploreOptions, Explorer, type Incomplete, type Searched } from "./search.ts";
import type { Turn } from "./turns.ts";
import { XmlMachine } from "./xml/xml-machine.ts";

/** Most answers come within this many states. A search that needs more is first tried thinly. */
export const QUICK_LIMIT = 8000;

const DEPENDS_ON_LEAVES =
  "The answer depends on the leaves' own code: on which keys they read and write, or on whether an action repeats its result until it is reset. A model with the conditions and the ports, or --actions, may settle it.";

const DEPENDS_ON_ACTIONS =
  "This happens if an action that has finished runs again without a reset. It was not found to if the action repeats its result, as a StatefulActionNode does. Say which with --actions plain or --actions stateful.";

/** A key that a tree reads before it has created it must be the host's too. */
const readUnsetIn = memoize((tree: Explorable): ReadonlySet<string> => {
  const explorer = new Explorer([tree], {
    tickSeconds: 1,
    isWide: true,
    isLoose: true,
    isSparse: true,
    limit: QUICK_LIMIT,
  });
  const [machine] = explorer.machines;
  if (!(machine instanceof XmlMachine)) return new Set();
  if (machine.privateKeys.size > 0) explorer.search();
  return machine.readUnset;
});

/** Makes explorers of the same trees in different models. */
export function explorersOf(
  trees: readonly Explorable[],
  options: ExploreOptions,
): (more: Partial<ExploreOptions>) => Explorer {
  const readUnset = new Set(trees.flatMap((tree) => (tree.dialect ? [...readUnsetIn(tree)] : [])));
  return ({ limit = Infinity, ...more }) =>
    new Explorer(trees, { ...options, readUnset, ...more, limit: Math.min(limit, options.limit ?? DEFAULT_LIMIT) });
}

/**
 * Runs a search in as many models as its answer needs. Nothing is ruled out unless it is in a wide one, and a path is
 * given only from a narrow one. There, actions are as `witness` says, unless the user has said what they are.
 */
export function decide(
  trees: readonly Explorable[],
  options: ExploreOptions,
  search: (explorer: Explorer) => Searched,
  witness: ActionStyle = "plain",
): Searched {
  if (!trees.some(({ isForeign }) => isForeign)) return search(new Explorer(trees, options));
  const explorerIn = explorersOf(trees, options);
  const loose = search(explorerIn({ isWide: true, isLoose: true }));
  const { clock: firstClock } = loose.explorer;
  if (!loose.found && !loose.incomplete && !firstClock.wasRead) return loose;

  function onClock(tickSeconds: number, actions = options.actions ?? witness): Searched {
    const narrow = { tickSeconds, actions };
    const quick = search(explorerIn({ ...narrow, limit: QUICK_LIMIT }));
    const thin = quick.isCutShort ? search(explorerIn({ ...narrow, isSparse: true })) : quick;
    if (thin.found) return thin;
    const isSameSearch = !firstClock.wasLoose && (tickSeconds === options.tickSeconds || !firstClock.wasRead);
    const wide = isSameSearch || loose.isCutShort ? loose : search(explorerIn({ tickSeconds, isWide: true }));
    if (!wide.found && !wide.incomplete) return wide;
    const full = quick.isCutShort && wide.found ? search(explorerIn(narrow)) : quick;
    if (full.found || !wide.found) return full.found ? full : wide;
    return undecided(wide, full.incomplete ?? doubtAt(wide.found, full.explorer));
  }

  const answer = onClock(options.tickSeconds);
  if (
    answer.found &&
    !options.actions &&
    ticksWithoutReset(answer.found) &&
    !onClock(options.tickSeconds, "stateful").found
  )
    return undecided(answer, { reason: DEPENDS_ON_ACTIONS, counterexample: answer.found });
  // Each round has a shorter tick than the last, and needs a duration that none before it met.
  for (let latest = answer; !answer.incomplete && answer.found?.tick !== 1;) {
    const { clock } = latest.explorer;
    const exact = clock.exactTickSeconds();
    if (exact === clock.tickSeconds) break;
    const rounded = `A duration is too fine for ticks of ${inSeconds(options.tickSeconds)}`;
    if (exact === undefined) return undecided(answer, { reason: `${rounded}, or for any simple part of one.` });
    latest = onClock(exact);
    if (latest.incomplete || !latest.found !== !answer.found) {
      const outcome = latest.incomplete ? "there is no answer" : "the answer is the opposite";
      return undecided(answer, { reason: `${rounded}, and with ticks of ${inSeconds(exact)} ${outcome}.` });
    }
  }
  return answer;
}

/** Why a path of a wide model was not found in a narrow one. */
function doubtAt(counterexample: Turn, { machines }: Explorer): Incomplete {
  const because = (reason: string): Incomplete => ({ reason, counterexample });
  const open = counterexample.moments.find(({ next }) => next.kind === "choice")?.next.node;
  if (open) return because(`The answer depends on what ${nameOf(open)} makes of the world, which btlab does not know.`);
  const unsolved = machines.find((machine) => machine instanceof XmlMachine)?.keys.unsolved;
  if (!unsolved) return because(DEPENDS_ON_LEAVES);
  const facts = listed(unsolved.map(({ holds, test }) => describeTest(test, holds)));
  return because(`btlab found no values for which ${facts}, and cannot prove that there are none.`);
}

export function undecided(searched: Searched, incomplete: Incomplete): Searched {
  return { ...searched, found: undefined, incomplete };
}

export function inSeconds(tickSeconds: number): string {
  return `${Number(tickSeconds.toPrecision(3))} s`;
}
