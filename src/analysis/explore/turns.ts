// The ways in which one tree, or two side by side in one world, can go on from a state.
import { type Knowledge, learn } from "../knowledge.ts";
import { type Machine, type Moment, type Next, type NodeEvent, type OuterLeaf, VOLATILE } from "./machine.ts";

/** From the first number up to, but not including, the second. */
export type Range = readonly [number, number];

/** What one tree did or was told. For the two trees' shared events there is one of these for each. */
export interface TreeEvent {
  readonly tree: number;
  readonly next: Next;
  readonly reply?: string | Range;
}

/** A state, with the step that led to it. */
export interface Turn {
  readonly previous: Turn | undefined;
  /** From 1. */
  readonly tick: number;
  readonly moments: readonly Moment[];
  /** What this tick has shown of the world so far, and may yet be asked again. */
  known: Knowledge;
  /** Both trees take their random numbers from one stream. These are the ones that only `leader` has taken yet. */
  readonly ahead?: { readonly leader: number; readonly ranges: readonly Range[] };
  readonly events: readonly TreeEvent[];
  /** Of the first tree. */
  readonly marks: readonly NodeEvent[];
  /** What a rule has to remember of this tick. */
  note?: string;
}

const NOTHING: Knowledge = new Map();

export function firstTurn(machines: readonly Machine[]): Turn {
  const moves = machines.map((machine) => machine.start());
  return {
    previous: undefined,
    tick: 1,
    moments: moves.map(({ to }) => to),
    known: NOTHING,
    events: [],
    marks: moves[0]!.marks,
  };
}

/** Nothing, if the two trees have parted: each is about to do something that the outside sees, and not the same thing. */
export function turnsAfter(turn: Turn, machines: readonly Machine[]): Turn[] | undefined {
  const { known, moments } = turn;
  const everyone = [...moments.keys()];
  const unseen = everyone.filter((tree) => isUnseen(moments[tree]!.next, known));
  if (unseen.length > 0) {
    const tree = unseen.length === 1 || urgency(turn, machines, 0) <= urgency(turn, machines, 1) ? unseen[0]! : 1;
    return moments[tree]!.next.kind === "draw" ? draws(turn, machines, tree) : questions(turn, machines, tree);
  }
  const { next } = moments[0]!;
  const other = moments[1]?.next;
  if (other && (identityOf(next) !== identityOf(other) || (next.detail ?? "") !== (other.detail ?? "")))
    return undefined;
  const isDisturbed = (quantity: string): boolean => moments.some((one) => disturbanceBy(one.next)?.(quantity));
  switch (next.kind) {
    case "halt":
      return [moved(turn, machines, everyone, undefined, {})];
    case "end":
      return [moved(turn, machines, everyone, undefined, { tick: turn.tick + 1, known: NOTHING })];
    case "choice": {
      // A node that btlab does not know may act as any action does.
      const left = without(
        known,
        (one) => (next.scriptedAs !== undefined && one.startsWith(VOLATILE)) || isDisturbed(one),
      );
      return Array.from(next.options.keys(), (option) => moved(turn, machines, everyone, option, { known: left }));
    }
    case "leaf": {
      const { isRunning, leaf } = next;
      const before = leaf.remembers ? without(known, (one) => one in leaf.when) : known;
      return leaf.results.flatMap((result) => {
        // Whether an action would fail at its start says nothing of one that is already running.
        const learnt = isRunning && !leaf.isCondition ? before : learnFrom(leaf, before, result !== "failure");
        if (!learnt) return [];
        const hasActed = result !== "failure" && !leaf.isCondition;
        const left = without(learnt, (one) => (hasActed && one.startsWith(VOLATILE)) || isDisturbed(one));
        return moved(turn, machines, everyone, result, { known: left });
      });
    }
    default:
      return [];
  }
}

function disturbanceBy(next: Next): OuterLeaf["disturbs"] {
  return next.kind === "leaf" ? next.leaf.disturbs : next.kind === "choice" ? next.disturbs : undefined;
}

export function without(known: Knowledge, isLost: (quantity: string) => boolean): Knowledge {
  for (const quantity of known.keys()) if (isLost(quantity)) return new Map([...known].filter(([one]) => !isLost(one)));
  return known;
}

/** Whether two trees are about to do the same, but with other values on their blackboards. */
export function isPartedByValuesAlone({ moments: [first, second] }: Turn): boolean {
  return identityOf(first!.next) === identityOf(second!.next) && first!.next.detail !== second!.next.detail;
}

/** What is known once a leaf has, or has not, failed. Nothing, if that cannot be. */
export function learnFrom(
  { allows, excludes = [], isNegated = false, when }: OuterLeaf,
  known: Knowledge,
  holds: boolean,
): Knowledge | undefined {
  const learnt = learn(known, when, holds !== isNegated);
  if (learnt && allows?.(learnt) === false) return undefined;
  return learnt && holds && excludes.length > 0
    ? learn(learnt, Object.fromEntries(excludes.map((other) => [other, 1])), false)
    : learnt;
}

function isUnseen(next: Next, known: Knowledge): boolean {
  if (next.kind !== "leaf") return next.kind === "draw";
  const { leaf, isRunning } = next;
  return (
    (leaf.isCondition && !leaf.disturbs && !leaf.remembers) ||
    (leaf.failsQuietly === true &&
      !isRunning &&
      leaf.results.includes("failure") &&
      learnFrom(leaf, known, false) !== undefined)
  );
}

function identityOf(next: Next): string {
  if (next.kind === "leaf") return `leaf ${next.isRunning} ${next.leaf.signature}`;
  if (next.kind === "choice") return `choice ${next.signature}`;
  return `${next.kind} ${"leaf" in next ? next.leaf.signature : "status" in next && next.status}`;
}

/**
 * The tree with the lower number goes first. An answer must be remembered until the other tree has asked too, so the
 * question that the other is soonest done with comes first. Draws come last, so that the two keep in step.
 */
function urgency({ ahead, known, moments }: Turn, machines: readonly Machine[], tree: number): number {
  const { next } = moments[tree]!;
  if (next.kind !== "leaf") return ahead?.leader === tree ? Infinity : Number.MAX_VALUE;
  if (!learnFrom(next.leaf, known, true) || !learnFrom(next.leaf, known, false)) return -Infinity;
  const lasts = Object.keys(next.leaf.when).map((quantity) => machines[1 - tree]!.lastAsking(quantity));
  return Math.max(...lasts) - Math.min(moments[1 - tree]!.horizon, Number.MAX_SAFE_INTEGER);
}

function questions(turn: Turn, machines: readonly Machine[], tree: number): Turn[] {
  const { leaf } = turn.moments[tree]!.next as Next & { kind: "leaf" };
  return (["success", "failure"] as const).flatMap((status) => {
    const known = learnFrom(leaf, turn.known, status === "success");
    if (!known) return [];
    // An action that does not fail is for the outside to see, so for now that is only learnt.
    if (!leaf.isCondition && status === "success") return moved(turn, machines, [], undefined, { known });
    return leaf.results.includes(status) ? moved(turn, machines, [tree], status, { known }) : [];
  });
}

function draws(turn: Turn, machines: readonly Machine[], tree: number): Turn[] {
  const { cuts } = turn.moments[tree]!.next as Next & { kind: "draw" };
  const { leader = tree, ranges = [] } = turn.ahead ?? {};
  const [low, high] = leader === tree ? [0, 1] : ranges[0]!;
  const isFollowed = turn.moments.length > 1 && machines[1 - tree]!.draws;
  return [0, ...cuts].flatMap((from, index) => {
    const to = cuts[index] ?? 1;
    const range: Range = [Math.max(from, low), Math.min(to, high)];
    if (range[0] >= range[1]) return [];
    const left = leader === tree ? (isFollowed ? [...ranges, range] : []) : ranges.slice(1);
    return moved(
      turn,
      machines,
      [tree],
      (from + to) / 2,
      { ahead: left.length > 0 ? { leader, ranges: left } : undefined },
      range,
    );
  });
}

function moved(
  turn: Turn,
  machines: readonly Machine[],
  trees: readonly number[],
  reply: string | number | undefined,
  changes: Partial<Turn>,
  range?: Range,
): Turn {
  const moves = turn.moments.map((moment, tree) =>
    trees.includes(tree) ? machines[tree]!.reply(moment, reply) : { to: moment, marks: [] },
  );
  return {
    previous: turn,
    tick: changes.tick ?? turn.tick,
    moments: moves.map(({ to }) => to),
    known: changes.known ?? turn.known,
    ahead: "ahead" in changes ? changes.ahead : turn.ahead,
    events: trees.map((tree) => ({
      tree,
      next: turn.moments[tree]!.next,
      reply: range ?? (reply as string | undefined),
    })),
    marks: moves[0]!.marks,
    note: changes.tick ? undefined : turn.note,
  };
}
