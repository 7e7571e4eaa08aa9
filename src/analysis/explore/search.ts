import { plural } from "../../base/wording.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { Budget, OutOfBudget } from "./budget.ts";
import { Clock } from "./clock.ts";
import { Machine } from "./machine.ts";
import { type Explorable, Model, type ModelOptions } from "./model.ts";
import { firstTurn, type Turn, turnsAfter } from "./turns.ts";

/** How many more random numbers one tree may have drawn than the other. */
const MAX_DRAWS_AHEAD = 12;

export interface ExploreOptions extends ModelOptions {
  readonly tickSeconds: number;
  /** How many states it may visit. */
  readonly limit?: number;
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
  readonly states: number;
  readonly explorer: Explorer;
}

/** Goes through all that one tree can do, or that two can do in the same world, with the fewest ticks first. */
export class Explorer {
  readonly clock: Clock;
  readonly #machines: readonly Machine[];
  readonly #budget: Budget;

  constructor(trees: readonly Explorable[], options: ExploreOptions) {
    this.clock = new Clock(options.tickSeconds);
    this.#budget = new Budget(options.limit);
    this.#machines = trees.map((tree) => new Machine(new Model(tree, trees, options), this.clock, this.#budget));
  }

  get model(): Model {
    return this.#machines[0]!.model;
  }

  /** Stops at the first turn that `isWanted`, or at which two trees part. `watched` are quantities that must never be forgotten. */
  search(isWanted: (turn: Turn) => boolean = () => false, watched: readonly string[] = []): Searched {
    const seen = new Set<string>();
    let incomplete: Incomplete | undefined;
    let tick = 1;
    const ended = (found?: Turn): Searched => ({
      found,
      incomplete: found ? undefined : incomplete,
      states: this.#budget.states,
      explorer: this,
    });
    try {
      const first = firstTurn(this.#machines);
      for (let openings = [first]; openings.length > 0; tick++) {
        const later: Turn[] = [];
        // A turn that opens a tick is looked at only now, so that no path is found before a shorter one.
        const found = openings.find(isWanted);
        if (found) return ended(found);
        // The orders in which a random composite can draw are many, so each is followed out before the next is begun.
        const otherDraws = [openings];
        for (let begun = otherDraws.pop(); begun; begun = otherDraws.pop()) {
          const queue = begun.filter((turn) => this.#isNew(turn, seen));
          for (const turn of queue) {
            const obstacle = obstacleAt(turn);
            incomplete ??= obstacle;
            const turns = obstacle ? [] : turnsAfter(turn, this.#machines);
            if (!turns) return ended(turn);
            for (const [index, next] of turns.entries()) {
              if (next.tick > tick) later.push(next);
              else if (isWanted(next)) return ended(next);
              else if (index > 0 && next.events[0]?.next.kind === "draw") otherDraws.push([next]);
              else if (this.#isNew(this.#forgetting(next, watched), seen)) queue.push(next);
            }
          }
        }
        openings = later;
      }
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      incomplete ??= {
        reason: `It gave up after ${plural(this.#budget.states, "state")}. Raise --limit, or test a subtree alone.`,
        ticks: tick - 1,
      };
    }
    return ended();
  }

  /** Some way for the first tree alone to reach the end of this turn's tick. Nothing, if every way meets an obstacle, or is too long. */
  finishTick(turn: Turn): Turn | undefined {
    const seen = new Set<string>();
    const stack: Turn[] = [{ ...turn, moments: turn.moments.slice(0, 1) }];
    this.#budget.renew();
    try {
      for (let top = stack.pop(); top; top = stack.pop()) {
        const { kind } = top.moments[0]!.next;
        if (kind === "end") return top;
        if (kind !== "stuck" && this.#isNew(top, seen)) stack.push(...turnsAfter(top, this.#machines)!.reverse());
      }
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
    }
    return undefined;
  }

  /** Without this, 100 conditions in a row would make 2 to the power of 100 states. */
  #forgetting(turn: Turn, watched: readonly string[]): Turn {
    const isAskedAgain = (quantity: string): boolean =>
      watched.includes(quantity) ||
      turn.moments.some(({ horizon }, tree) => this.#machines[tree]!.model.lastAsking(quantity) >= horizon);
    turn.known = new Map([...turn.known].filter(([quantity]) => isAskedAgain(quantity)));
    return turn;
  }

  #isNew({ ahead, known, moments, note }: Turn, seen: Set<string>): boolean {
    const facts = Array.from(known, ([quantity, { under, notUnder }]) => `${quantity}<${under}>${notUnder}`).sort();
    const key = `${moments.map(({ id }) => id).join()}|${facts.join()}|${ahead ? JSON.stringify(ahead) : ""}|${note ?? ""}`;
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
