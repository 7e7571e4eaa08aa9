// What the outside sees of a tree from XML whenever that stops, and what it may then change.
import type { Result } from "../../../cpp/definition.ts";
import { canHoldResult, type State, type Waiting } from "../../../cpp/interpreter.ts";
import { childMovedBy } from "../../../cpp/nodes/outside.ts";
import { describeTest } from "../../../cpp/operators.ts";
import type { Instance, Program } from "../../../cpp/program.ts";
import { describe, entriesIn, keyOf, type Term, type Value } from "../../../cpp/value.ts";
import { nameOf } from "../../../tree/document.ts";
import type { ExpandedNode } from "../../../tree/expand.ts";
import { identitiesOf } from "../../bindings.ts";
import { signaturesOf } from "../../signature.ts";
import { GIVEN, type Next, type OuterLeaf, VERBS, VOLATILE } from "../machine.ts";
import type { Explorable, ModelOptions } from "../model.ts";
import { type Keys, keyUsesOf } from "./keys.ts";

/** What passes between a tree and the outside at one moment, by entry. */
export interface Exchange {
  /** What the tree has written, and the outside can see. */
  readonly shown: ReadonlyMap<string, Value | undefined>;
  /** What the outside may then write. */
  readonly renewed: readonly string[];
  /** Values that depend on a renewed entry. Each becomes a variable of its own. */
  readonly stale: ReadonlyMap<string, Value>;
}

const NO_EXCHANGE: Exchange = { shown: new Map(), renewed: [], stale: new Map() };
const YES_OR_NO = ["success", "failure"] as const;

export class Outside {
  readonly leaves = new Map<ExpandedNode, OuterLeaf>();
  readonly #keys: Keys;
  readonly #tracked: readonly string[];
  readonly #options: ModelOptions;
  readonly #valueIn: (state: State, entry: string) => Value | undefined;
  /** By instance: its name with its ports, the entries that it shows, and those that it renews. */
  readonly #faces: { signature: string; shows: string[]; renews: string[]; ordinal: number }[];
  readonly #lastAsked = new Map<string, number>();
  readonly #questions = new Map<unknown, OuterLeaf>();

  constructor(
    { root, vocabulary }: Explorable,
    program: Program,
    keys: Keys,
    options: ModelOptions,
    valueIn: (state: State, entry: string) => Value | undefined,
  ) {
    const { assumed, isLiberal, isWide } = options;
    this.#keys = keys;
    this.#tracked = [...keys.tracked];
    this.#options = options;
    this.#valueIn = valueIn;
    const identities = identitiesOf(program, keys.written);
    const signatures = signaturesOf(root, vocabulary);
    const counts = new Map<string, number>();
    const asksLate = program.instances.some(({ definition, ports }) => definition.halt && ports.size > 0);

    this.#faces = program.instances.map((instance) => {
      const { node, outside, ports } = instance;
      const placed = [...ports.values()].flatMap(({ direction, place }) =>
        place ? { direction, entry: place.entry } : [],
      );
      const mayWrite = ({ direction, entry }: (typeof placed)[number]): boolean => {
        if (!outside) return isWide === true && direction === "out";
        if (
          direction === "in" ||
          outside.trait === "watcher" ||
          (outside.trait && program.dialect.leaves.get(nameOf(node)) === "condition")
        )
          return false;
        const hasNoOtherWriter = !keys.main.has(entry) && !keys.written.has(entry);
        return isWide || direction !== undefined || (keys.read.has(entry) && (isLiberal || hasNoOtherWriter));
      };
      const all = isWide && outside?.seesAllKeys ? this.#tracked : [];
      const renews = [...placed.filter(mayWrite).map(({ entry }) => entry), ...all];
      const shows = [...placed.flatMap(({ direction, entry }) => (isWide || direction !== "out" ? entry : [])), ...all];
      const signature = (isWide ? undefined : signatures.get(node)) ?? identities.get(instance)!;
      counts.set(nameOf(node), (counts.get(nameOf(node)) ?? 0) + 1);
      if (outside && instance.children.length === 0) {
        const isCondition = outside.trait === "condition" || outside.trait === "watcher";
        const quantity = VOLATILE + signature;
        if (isCondition)
          keys.register(
            quantity,
            placed.map(({ entry }) => entry),
          );
        this.#lastAsked.set(quantity, asksLate ? Infinity : node.index);
        this.leaves.set(node, {
          signature,
          isCondition,
          results: outside.results.filter((result) => assumed?.get(node)?.includes(result) ?? true),
          when: isCondition ? { [quantity]: 1 } : {},
          remembers: outside.trait === "watcher",
        });
      }
      const relevant = isWide ? renews : renews.filter((entry) => keys.tracked.has(entry));
      return { signature, shows, renews: relevant, ordinal: counts.get(nameOf(node))! };
    });
  }

  /** A question that a node asks may be asked again at any point. */
  lastAsking(quantity: string): number {
    return quantity.startsWith(VOLATILE) ? (this.#lastAsked.get(quantity.split(GIVEN)[0]!) ?? -1) : Infinity;
  }

  leafAt(instance: Instance, state: State): { leaf?: OuterLeaf; exchange: Exchange } {
    const { renews, shows } = this.#faces[instance.slot]!;
    const exchange = this.#exchange(state, shows, renews);
    const base = this.leaves.get(instance.node);
    if (!base || (renews.length === 0 && exchange.shown.size === 0)) return { leaf: base, exchange };
    const given = exchange.shown.size > 0 ? GIVEN + keyOf([...exchange.shown]) : "";
    const when = base.isCondition ? { [VOLATILE + base.signature + given]: 1 } : {};
    const disturbs = this.#disturbanceBy(renews, exchange);
    return { leaf: { ...base, when, disturbs: disturbs && ((one) => !(one in when) && disturbs(one)) }, exchange };
  }

  meet(waiting: Waiting, state: State): { next: Next; exchange: Exchange } {
    const { instance } = waiting;
    const { node, slot } = instance;
    const { ordinal, renews, shows, signature } = this.#faces[slot]!;
    const { actions, isWide } = this.#options;
    const name = nameOf(node);
    const alone = (next: Next): { next: Next; exchange: Exchange } => ({ next, exchange: NO_EXCHANGE });
    const choice = (about: string, options: [string, string][], scriptedAs?: string): ReturnType<Outside["meet"]> => {
      const exchange = this.#exchange(state, shows, renews);
      const [detail, disturbs] = [describeShown(exchange), this.#disturbanceBy(renews, exchange)];
      const next = { node, signature: about, options: new Map(options), scriptedAs, detail, disturbs };
      return { next: { kind: "choice", ...next }, exchange };
    };
    // Two nodes with the same ports have a state each, so each is known by its place among those of its name.
    const note = (text: string, isAsked: boolean): ReturnType<Outside["meet"]> =>
      choice(
        `${signature} #${ordinal} ${text}`,
        isAsked
          ? YES_OR_NO.map((answer) => [answer, `${name} ${text}: ${answer === "success" ? "yes" : "no"}`])
          : [["", ""]],
      );

    switch (waiting.kind) {
      case "leaf": {
        const { exchange, leaf } = this.leafAt(instance, state);
        const { status } = state.nodes[slot]!;
        const mayRepeat = canHoldResult(instance) && actions !== "stateful";
        const held = (mayRepeat || leaf!.remembers) && status !== "idle" && status !== "running" ? status : undefined;
        const unreset =
          isWide && held && (actions === undefined || leaf!.remembers) ? `with no reset since its ${held}` : "";
        const detail = [unreset, describeShown(exchange)].filter(Boolean).join(", ");
        const isRunning = status === "running";
        return {
          next: {
            kind: "leaf",
            node,
            leaf: leaf!,
            isRunning,
            held: mayRepeat ? held : undefined,
            scriptedAs: name,
            detail,
          },
          exchange,
        };
      }
      case "halt": {
        const leaf = this.leaves.get(node) ?? { signature, isCondition: false, results: [], when: {} };
        return alone({ kind: "halt", node, leaf });
      }
      case "test":
        return alone({ kind: "leaf", node, leaf: this.#testOf(waiting.test), isRunning: false });
      case "question": {
        if (isWide) return note(waiting.question, true);
        const asked = `${name} ${waiting.question}`;
        const wording = { success: `${asked}: yes`, failure: `${asked}: no` };
        const leaf = {
          signature: asked,
          isCondition: true,
          results: YES_OR_NO,
          when: { [`${asked} #${ordinal}`]: 1 },
          wording,
        };
        return alone({ kind: "leaf", node, leaf, isRunning: false, scriptedAs: asked });
      }
      case "note":
        return note(waiting.note, waiting.isAsked === true);
      case "move": {
        const moves = waiting.moves.map((move): [string, string] => [move, `${name} ${describeMove(instance, move)}`]);
        const met = choice(`${signature} of ${instance.children.length} after ${waiting.stateKey}`, moves, name);
        const heard = state.stack.at(-1)!.routine.isResumed ? waiting.stateKey : undefined;
        return { ...met, next: { ...(met.next as Next & { kind: "choice" }), heard } };
      }
      case "end": {
        const exchange = this.#atEnd(state);
        return { next: { kind: "end", node, status: waiting.result, detail: describeShown(exchange) }, exchange };
      }
      default: {
        // The type that the user's code gives an entry is not known, so neither is whether the library would throw over it.
        const { reads, writes } = keyUsesOf(instance);
        const isTheirs = [...reads, ...writes].some((entry) => this.#isTypedOutside(entry));
        if (waiting.kind === "throw" && !(waiting.isOverValue && isTheirs))
          return alone({ kind: "throw", node, reason: waiting.reason });
        return alone({ kind: "stuck", node, reason: `${name} cannot be explored: ${waiting.reason}.` });
      }
    }
  }

  #isTypedOutside(entry: string): boolean {
    return this.#keys.hosts.has(entry) || this.#faces.some(({ renews }) => renews.includes(entry));
  }

  #testOf(test: Term): OuterLeaf {
    if (!this.#questions.has(test)) {
      const quantity = `#${keyOf(test)}`;
      this.#keys.register(quantity, entriesIn(test), test);
      this.#questions.set(test, {
        signature: quantity,
        isCondition: true,
        results: YES_OR_NO,
        when: { [quantity]: 1 },
        allows: (known) => this.#keys.allows(known, test, !this.#options.isWide),
        wording: { success: describeTest(test, true), failure: describeTest(test, false) },
      });
    }
    return this.#questions.get(test)!;
  }

  /** A proof compares whatever it is about to forget, and forgets all that no tree will read. */
  #atEnd(state: State): Exchange {
    const keys = this.#keys;
    const { isWide } = this.#options;
    const shows = this.#tracked.filter((entry) => !keys.isPrivate(entry) && (isWide || keys.main.has(entry)));
    const renews = this.#tracked.filter((entry) => (keys.read.has(entry) ? keys.hosts.has(entry) : isWide));
    return this.#exchange(state, shows, renews, true);
  }

  #exchange(state: State, shows: readonly string[], renews: readonly string[], isEnd = false): Exchange {
    if (this.#tracked.length === 0) return NO_EXCHANGE;
    const { written } = this.#keys;
    const own = new Map(Array.from(written, (entry) => [entry, this.#valueIn(state, entry)] as const));
    for (const [entry, value] of own) if (value && "entry" in value && value.entry === entry) own.delete(entry);
    const renewed = renews.filter((entry) => written.has(entry) || this.#keys.read.has(entry));
    const stale = new Map<string, Value>();
    const lost = new Set(isEnd ? this.#tracked : renewed);
    for (const gone of lost)
      for (const [entry, value] of own)
        if (!renewed.includes(entry) && entriesIn(value).includes(gone)) {
          stale.set(entry, value!);
          lost.add(entry);
        }
    const isShown = (entry: string): boolean =>
      shows.includes(entry) || (this.#options.isWide === true && stale.has(entry));
    return { shown: new Map([...own].filter(([entry]) => isShown(entry))), renewed, stale };
  }

  #disturbanceBy(renews: readonly string[], { stale }: Exchange): OuterLeaf["disturbs"] {
    if (renews.length === 0) return undefined;
    return (quantity) => this.#keys.entriesAsked(quantity).some((entry) => renews.includes(entry) || stale.has(entry));
  }
}

function describeShown({ shown }: Exchange): string {
  const told = Array.from(shown, ([entry, value]) => {
    const isWholeReal = value && "type" in value && value.type === "double" && Number.isInteger(value.value);
    return `${entry} = ${describe(value)}${isWholeReal ? ".0" : ""}`;
  });
  return told.length > 0 ? `with ${told.join(", ")}` : "";
}

function describeMove({ children }: Instance, move: string): string {
  const place = childMovedBy(move);
  if (place === undefined) return VERBS[move as Result];
  return `${place > 0 ? "ticks" : "resets"} ${children.length > 1 ? `child ${Math.abs(place)}` : "its child"}`;
}
