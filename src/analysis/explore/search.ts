import { plural } from "../../base/wording.ts";
import { nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { Budget, OutOfBudget } from "./budget.ts";
import { Clock } from "./clock.ts";
import { GIVEN, type Machine, type Next } from "./machine.ts";
import { pathTo, type Scenario, scenarioOf } from "./counterexample.ts";
import { machinesFor } from "./machines.ts";
import type { Explorable, ModelOptions } from "./model.ts";
import { firstTurn, type Turn, turnsAfter, without } from "./turns.ts";
import { writtenOn } from "./xml/witness.ts";

/** How many more random numbers one tree may have drawn than the other. */
const MAX_DRAWS_AHEAD = 12;
/** What a failed look for values counts as, so that a search cannot be taken up with them. */
const FAILED_WITNESS_WORK = 100_000;

export interface ExploreOptions extends ModelOptions {
  readonly tickSeconds: number;
  /** How many states it may visit. */
  readonly limit?: number;
  /** Goes on only from states that have something new in them. It reaches far in few states, and proves nothing. */
  readonly isSparse?: boolean;
}

/** Why a search could not cover everything, and how far it got. */
export interface Incomplete {
  readonly reason: string;
  /** The node that stood in the way, if one did, and which tree it is in. */
  readonly node?: ExpandedNode;
  readonly tree?: number;
  /** Every scenario of up to this many ticks was covered. */
  readonly ticks?: number;
  /** The end of a path that is possible or not, according to what the leaves' code does. */
  readonly counterexample?: Turn;
}

export interface Searched {
  /** The end of a shortest path that was looked for. */
  readonly found?: Turn;
  /** Only if nothing was found. */
  readonly incomplete?: Incomplete;
  /** Whether it stopped at its limit. */
  readonly isCutShort: boolean;
  readonly states: number;
  readonly explorer: Explorer;
}

/** Goes through all that one tree can do, or that two can do in the same world, with the fewest ticks first. */
export class Explorer {
  readonly clock: Clock;
  readonly machines: readonly Machine[];
  readonly options: ExploreOptions;
  readonly #budget: Budget;
  readonly #ids = new Map<string, number>();
  readonly #parts = new Map<string, Set<string | number>[]>();

  constructor(trees: readonly Explorable[], options: ExploreOptions) {
    this.clock = new Clock(options.tickSeconds);
    this.#budget = new Budget(options.limit);
    this.machines = machinesFor(trees, options, this.clock, this.#budget);
    this.options = options;
  }

  /** What a spec needs to lead the first tree along this path. Nothing, if no values on the blackboard were found for it. */
  scenarioTo(last: Turn): Scenario | undefined {
    const path = pathTo(last);
    const written = writtenOn(path, this.machines, this.clock, this.options.actions === "stateful");
    return written && { ...scenarioOf(path), ...written };
  }

  /** Stops at the first turn that `isWanted`, or at which two trees part. `watched` are quantities that must never be forgotten. */
  search(isWanted: (turn: Turn) => boolean = () => false, watched: readonly string[] = []): Searched {
    const seen = new Set<string>();
    let incomplete: Incomplete | undefined;
    let [tick, isCutShort] = [1, false];
    const isCertain = (turn: Turn, hasParted: boolean): boolean => {
      const reason = this.options.isWide ? undefined : this.#doubtAbout(turn, hasParted);
      if (reason) incomplete ??= { reason, counterexample: turn };
      return !reason;
    };
    const isFound = (turn: Turn): boolean => isWanted(turn) && isCertain(turn, false);
    const ended = (found?: Turn): Searched => ({
      found,
      incomplete: found ? undefined : incomplete,
      isCutShort,
      states: this.#budget.states,
      explorer: this,
    });
    try {
      const first = firstTurn(this.machines);
      for (let openings = [first]; openings.length > 0; tick++) {
        const later: Turn[] = [];
        // A turn that opens a tick is looked at only now, so that no path is found before a shorter one.
        const found = openings.find(isFound);
        if (found) return ended(found);
        // The orders in which a random composite can draw are many, so each is followed out before the next is begun.
        const otherDraws = [openings];
        for (let begun = otherDraws.pop(); begun; begun = otherDraws.pop()) {
          const queue = begun.filter((turn) => this.#isNew(turn, seen));
          for (const turn of queue) {
            const obstacle = obstacleAt(turn);
            incomplete ??= obstacle;
            const turns = obstacle ? [] : turnsAfter(turn, this.machines);
            if (!turns && isCertain(turn, true)) return ended(turn);
            for (const [index, next] of (turns ?? []).entries()) {
              if (next.tick > tick) later.push(next);
              else if (isFound(next)) return ended(next);
              else if (index > 0 && next.events[0]?.next.kind === "draw") otherDraws.push([next]);
              else if (this.#isNew(this.#forgetting(next, watched), seen)) queue.push(next);
            }
          }
        }
        openings = later;
      }
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      isCutShort = true;
      incomplete ??= {
        reason: `It gave up after ${plural(this.#budget.states, "state")}. Raise --limit, or test a subtree alone.`,
        ticks: tick - 1,
      };
    }
    return ended();
  }

  /** Some way for the first tree alone to reach the end of this turn's tick. It throws only if every way does. Nothing, if every way meets an obstacle, or is too long. */
  finishTick(turn: Turn): (Scenario & { readonly last: Turn }) | undefined {
    const seen = new Set<string>();
    const stack: Turn[] = [{ ...turn, previous: turn, events: [], marks: [], moments: turn.moments.slice(0, 1) }];
    const throwing: Turn[] = [];
    const finished = (last: Turn): ReturnType<Explorer["finishTick"]> => {
      const scenario = this.scenarioTo(last);
      if (!scenario) this.#budget.spend(FAILED_WITNESS_WORK);
      return scenario && { ...scenario, last };
    };
    this.#budget.renew();
    try {
      for (let top = stack.pop(); top; top = stack.pop()) {
        const { kind } = top.moments[0]!.next;
        const found = kind === "end" && finished(top);
        if (found) return found;
        if (kind === "throw") throwing.push(top);
        else if (kind !== "stuck" && kind !== "end" && this.#isUnseen(top, seen))
          stack.push(...turnsAfter(top, this.machines)!.reverse());
      }
      return throwing[0] && finished(throwing[0]);
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      return undefined;
    }
  }

  /** Why a path in a narrow model may yet be impossible, or a divergence no difference. */
  #doubtAbout(turn: Turn, hasParted: boolean): string | undefined {
    const nexts = turn.moments.map(({ next }) => next);
    const tree = hasParted ? nexts.findIndex(({ kind }) => kind === "choice") : -1;
    if (tree >= 0) {
      // Both trees tick its child together, so if only one is done with that, they differ beneath the node.
      const [own, other] = [nexts[tree] as Next & { kind: "choice" }, nexts[1 - tree]!];
      const isBeneath = own.heard !== undefined && "leaf" in other;
      // Whatever that node goes on to do, it cannot tick a leaf that its tree lacks.
      const leaves = [...this.machines[tree]!.outerLeaves.values()];
      if (!isBeneath && (other.kind !== "leaf" || leaves.some(({ signature }) => signature === other.leaf.signature)))
        return `The answer depends on what ${nameOf(nexts[tree]!.node)} does, which btlab does not know. Give it the node's behaviour with --nodes.`;
    }
    if (this.scenarioTo(turn)) return undefined;
    this.#budget.spend(FAILED_WITNESS_WORK);
    return "No values were found for the blackboard with which this really happens.";
  }

  /** Without this, 100 conditions in a row would make 2 to the power of 100 states. */
  #forgetting(turn: Turn, watched: readonly string[]): Turn {
    const isAskedAgain = (quantity: string): boolean =>
      watched.some((one) => quantity === one || quantity.startsWith(one + GIVEN)) ||
      turn.moments.some(({ horizon }, tree) => this.machines[tree]!.lastAsking(quantity) >= horizon);
    turn.known = without(turn.known, (quantity) => !isAskedAgain(quantity));
    return turn;
  }

  #isNew(turn: Turn, seen: Set<string>): boolean {
    return (!this.options.isSparse || this.#hasNewPart(turn)) && this.#isUnseen(turn, seen);
  }

  /** Whether any one fact about the state is new at this place in the trees. */
  #hasNewPart({ known, moments, note }: Turn): boolean {
    const place =
      moments.map(({ next }) => `${next.kind}${next.node.index}${"leaf" in next ? next.leaf.signature : ""}`).join() +
      note;
    const facts = Array.from(known, ([quantity, { under }]) => `${quantity}<${under}`);
    const parts = [facts, ...moments.map((moment, tree) => this.machines[tree]!.partsOf(moment))];
    if (!this.#parts.has(place))
      this.#parts.set(
        place,
        parts.map(() => new Set()),
      );
    const met = this.#parts.get(place)!;
    const count = (): number => met.reduce((sum, { size }) => sum + size, 0);
    const before = count();
    for (const [index, some] of parts.entries()) for (const part of some) met[index]!.add(part);
    return before === 0 || count() > before;
  }

  #idOf(quantity: string): number {
    return this.#ids.get(quantity) ?? this.#ids.set(quantity, this.#ids.size).get(quantity)!;
  }

  #isUnseen({ ahead, known, moments, note }: Turn, seen: Set<string>): boolean {
    let key = `${moments[0]!.id},${moments[1]?.id ?? ""}`;
    if (known.size > 0 || ahead || note) {
      const facts = Array.from(
        known,
        ([quantity, { under, notUnder }]) => `${this.#idOf(quantity)}<${under}>${notUnder}`,
      );
      key += `|${facts.sort().join()}|${ahead ? JSON.stringify(ahead) : ""}|${note ?? ""}`;
    }
    this.#budget.spend(key.length);
    if (seen.has(key)) return false;
    this.#budget.visit();
    seen.add(key);
    return true;
  }
}

function obstacleAt({ ahead, moments, tick }: Turn): Incomplete | undefined {
  if ((ahead?.ranges.length ?? 0) > MAX_DRAWS_AHEAD)
    return {
      reason: "One tree draws more random numbers than the other, so later draws may come out differently.",
      ticks: tick - 1,
    };
  const tree = moments.findIndex(({ next }) => next.kind === "stuck");
  const next = moments[tree]?.next;
  return next?.kind === "stuck" ? { reason: next.reason, node: next.node, tree, ticks: tick - 1 } : undefined;
}
