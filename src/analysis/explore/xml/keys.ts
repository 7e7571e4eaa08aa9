// Who reads and writes each entry of the blackboards, for all the trees that are explored together.
import type { Entry } from "../../../cpp/entry.ts";
import { type Expression, partsOf } from "../../../cpp/parse-script.ts";
import { declaredBy, entriesAtLoad, type Instance, isMain, type Program } from "../../../cpp/program.ts";
import { entriesIn, numberIn, type Term } from "../../../cpp/value.ts";
import type { Knowledge } from "../../knowledge.ts";
import { GIVEN } from "../machine.ts";
import { areContradictory, type Fact, groupsOf, solve } from "./solve.ts";

export interface KeyUses {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Those of its writes that need no entry to be there. */
  readonly creates: readonly string[];
}

/** What a node's own code and scripts do. What the outside does with its ports is not counted. */
export function keyUsesOf({ definition, outside, ports, scope, scripts }: Instance): KeyUses {
  const parts = partsOf([...scripts.values()].flat());
  const entryOf = (part: Expression): string[] => (part.kind === "name" ? [scope.placeOf(part.name).entry] : []);
  const targets = (ops: RegExp): Expression[] =>
    parts.flatMap((part) => (part.kind === "assignment" && ops.test(part.op) ? part.children[0]! : []));
  const overwritten = new Set(targets(/^:?=$/));
  const followed = [...ports.values()].filter(
    ({ name }) => !outside && (definition.usesAllPorts || (definition.ports?.[name]?.type ?? "other") !== "other"),
  );
  const portEntries = (isChosen: (direction?: string) => boolean): string[] =>
    followed.flatMap(({ direction, place }) => (place && isChosen(direction) ? place.entry : []));
  return {
    reads: [...parts.filter((part) => !overwritten.has(part)).flatMap(entryOf), ...portEntries((one) => one !== "out")],
    writes: [...targets(/=/).flatMap(entryOf), ...portEntries((one) => one !== "in")],
    creates: [...targets(/^:=$/).flatMap(entryOf), ...portEntries((one) => one === "out")],
  };
}

/** The entries that a tree uses, and that something else has to create. */
function neverCreatedBy({ instances }: Program): string[] {
  const uses = instances.map(keyUsesOf);
  const created = new Set(uses.flatMap(({ creates }) => creates));
  return uses.flatMap(({ reads, writes }) => [...reads, ...writes]).filter((entry) => !created.has(entry));
}

export class Keys {
  readonly read: ReadonlySet<string>;
  readonly written: ReadonlySet<string>;
  /** The entries of the main tree's blackboard. */
  readonly main: ReadonlySet<string>;
  /** Those that the host may write before each tick: all that a tree reads, but for those that it creates first. */
  readonly hosts: ReadonlySet<string>;
  readonly #texts = new Set<string>();
  readonly #isAllText: boolean;
  readonly #tests = new Map<string, Term>();
  readonly #entriesAsked = new Map<string, readonly string[]>();
  /** The first facts that were refused for want of values, although they were not shown to be impossible. */
  unsolved: readonly Fact[] | undefined;
  readonly #verdicts = new Map<string, boolean>();

  /** `readUnset` are the entries that a tree was seen to read before it had created them. */
  constructor(programs: readonly Program[], readUnset: ReadonlySet<string> = new Set()) {
    const instances = programs.flatMap((program) => program.instances);
    const uses = instances.map(keyUsesOf);
    const awaited = new Set([...readUnset, ...programs.flatMap(neverCreatedBy)]);
    const created = new Set(uses.flatMap(({ creates }) => creates).filter((entry) => !awaited.has(entry)));
    this.read = new Set(uses.flatMap(({ reads }) => reads));
    this.written = new Set(uses.flatMap(({ writes }) => writes));
    this.main = new Set(
      programs.flatMap(({ places }) => [...places.values()].filter(isMain).map(({ entry }) => entry)),
    );
    this.hosts = new Set([...this.tracked].filter((entry) => this.main.has(entry) && !created.has(entry)));
    this.#isAllText = programs.some(({ dialect }) => dialect.version === 3);
    this.#findTexts(instances);
  }

  get tracked(): Set<string> {
    return new Set([...this.read, ...this.written]);
  }

  /** Whether the trees' use of it is taken to be nobody else's business. */
  isPrivate(entry: string): boolean {
    return this.read.has(entry) && !this.hosts.has(entry);
  }

  /** Whether a value that is made up for it should be text. */
  isText(entry: string): boolean {
    return this.#isAllText || this.#texts.has(entry);
  }

  /** Each entry of the main blackboard starts as whatever the host has left there. */
  entriesAtStart(program: Program): Map<string, Entry> {
    const entries = entriesAtLoad(program, new Map());
    for (const entry of [...this.tracked].filter((one) => this.main.has(one)))
      entries.set(entry, {
        ...entries.get(entry),
        ...(this.hosts.has(entry) ? { declared: "theirs", value: { entry } } : { value: { entry, isFirst: true } }),
      });
    return entries;
  }

  /** Notes that a quantity depends on these entries, and the test that it stands for, if it is one. */
  register(quantity: string, entries: readonly string[], test?: Term): void {
    this.#entriesAsked.set(quantity, entries);
    if (test) this.#tests.set(quantity, test);
  }

  entriesAsked(quantity: string): readonly string[] {
    return this.#entriesAsked.get(quantity.split(GIVEN)[0]!) ?? [];
  }

  isTest(quantity: string): boolean {
    return this.#tests.has(quantity);
  }

  /** Whether what is known of the keys that a test asks about is possible. If `mustBeShown`, values must be found. */
  allows(known: Knowledge, test: Term, mustBeShown: boolean): boolean {
    const named = new Map<Fact, string>();
    for (const [quantity, { under }] of known)
      if (this.#tests.has(quantity))
        named.set({ test: this.#tests.get(quantity)!, holds: under !== undefined }, `${quantity}${under}`);
    const [entry] = entriesIn(test);
    const group = groupsOf([...named.keys()]).find((facts) =>
      facts.some((one) => entriesIn(one.test).includes(entry!)),
    )!;
    const key = group
      .map((fact) => named.get(fact)!)
      .sort()
      .join();
    if (!this.#verdicts.has(key))
      this.#verdicts.set(key, mustBeShown ? this.#isSolved(group) : !areContradictory(group));
    return this.#verdicts.get(key)!;
  }

  #isSolved(facts: readonly Fact[]): boolean {
    if (solve(facts, (entry) => this.isText(entry))) return true;
    if (!this.unsolved && !areContradictory(facts)) this.unsolved = facts;
    return false;
  }

  /** An entry is text if a port wants text of it, or if it is compared with, or given, text or another such entry. */
  #findTexts(instances: readonly Instance[]): void {
    const links: string[][] = [];
    for (const instance of instances) {
      const { outside, ports, scope, scripts } = instance;
      for (const { name, place } of ports.values())
        if (place && declaredBy(instance, name) === "string") this.#texts.add(place.entry);
      if (!outside && keyUsesOf(instance).writes.length > 0) {
        const linked = [...ports.values()].flatMap(({ place }) => place?.entry ?? []);
        links.push(linked);
        if (ports.has("value") && !ports.get("value")!.key && numberIn(ports.get("value")!.text) === undefined)
          for (const entry of linked) this.#texts.add(entry);
      }
      for (const part of partsOf([...scripts.values()].flat())) {
        const joinsTypes =
          part.kind === "comparison" || part.kind === "assignment" || ("op" in part && part.op === "+");
        const operands = joinsTypes ? part.children : [];
        const linked = operands.flatMap((one) => (one.kind === "name" ? scope.placeOf(one.name).entry : []));
        links.push(linked);
        if (operands.some((one) => one.kind === "literal" && one.value.type === "string"))
          for (const entry of linked) this.#texts.add(entry);
      }
    }
    for (const known of this.#texts)
      for (const entry of links.filter((linked) => linked.includes(known)).flat()) this.#texts.add(entry);
  }
}
