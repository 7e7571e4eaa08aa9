// A path leaves open what the host and the leaves wrote. Here values are found for that, and the trees are run on them.
import { operate, substitute } from "../../../cpp/operators.ts";
import type { Instance } from "../../../cpp/program.ts";
import { Run, type Writes } from "../../../cpp/run.ts";
import { attempt, type Constant, isConstant, keyOf, type Plain, type Value } from "../../../cpp/value.ts";
import { nameOf } from "../../../tree/document.ts";
import { scriptKey } from "../../signature.ts";
import type { Clock } from "../clock.ts";
import type { Machine } from "../machine.ts";
import { isPartedByValuesAlone, type Turn } from "../turns.ts";
import { type Fact, type Solution, solve } from "./solve.ts";
import { XmlMachine, type XmlMoment } from "./xml-machine.ts";

export interface Written {
  readonly inputs: Writes;
  /** By a leaf's name, and then by the count of its ticks. */
  readonly outputs: ReadonlyMap<string, Writes>;
}

/** Where a variable gets its value: from the host before a tick, or from the node that is met in a step of the path. */
type Origin = { readonly entry: string } & ({ readonly tick: number } | { readonly step: number });

interface Visit {
  readonly step: number;
  readonly moment: XmlMoment;
  readonly reply: unknown;
}

const NOTHING_WRITTEN: Written = { inputs: new Map(), outputs: new Map() };

/** Nothing, if no values were found with which the trees really take this path. */
export function writtenOn(
  path: readonly Turn[],
  machines: readonly Machine[],
  clock: Clock,
  isStateful: boolean,
): Written | undefined {
  const trees = machines.flatMap((machine, tree) => (machine instanceof XmlMachine ? { machine, tree } : []));
  const keys = trees[0]?.machine.keys;
  if (!keys || keys.tracked.size === 0) return NOTHING_WRITTEN;
  const origins = new Map<string, Origin>();
  function variableFrom(origin: Origin): Value {
    origins.set(keyOf(origin), origin);
    return { entry: keyOf(origin) };
  }
  for (const entry of keys.hosts) variableFrom({ entry, tick: 1 });

  const facts: Fact[] = [];
  const divergence = path.findLastIndex(({ moments }) => moments.length > 1);
  const walks = trees.map(({ machine, tree }) => {
    const current = new Map<string, Value | undefined>();
    const resolve = (value: Value | undefined): Value | undefined =>
      value &&
      attempt(() =>
        substitute(value, (entry) => (current.has(entry) ? current.get(entry) : variableFrom({ entry, tick: 1 }))),
      );
    const visits: Visit[] = [];
    let shown = new Map<string, Value | undefined>();
    for (const [step, turn] of path.entries()) {
      const event = turn.events.find((one) => one.tree === tree);
      if (event) {
        const moment = turn.previous!.moments[tree] as XmlMoment;
        const { exchange, waiting } = moment;
        const test = waiting.kind === "test" && resolve(waiting.test);
        if (test && !isConstant(test)) facts.push({ test, holds: event.reply === "success" });
        if (waiting.kind !== "test") visits.push({ step, moment, reply: event.reply });
        const changes = Array.from(exchange.stale, ([entry, value]) => [entry, resolve(value)] as const);
        for (const [entry, value] of changes) current.set(entry, value);
        for (const entry of exchange.renewed)
          current.set(entry, variableFrom(waiting.kind === "end" ? { entry, tick: turn.tick } : { entry, step }));
      }
      if (step !== divergence) continue;
      const own = (turn.moments[tree] as XmlMoment).exchange.shown;
      shown = new Map(
        Array.from(keys.written, (entry) => [entry, resolve(own.has(entry) ? own.get(entry) : { entry })]),
      );
    }
    const last = path.findLast(({ moments }) => tree < moments.length)!.moments[tree] as XmlMoment;
    return { machine, visits, shown, last };
  });

  const entryOf = (variable: string): string => origins.get(variable)!.entry;
  for (const extra of differencesAt(
    path[divergence],
    walks.map(({ shown }) => shown),
  )) {
    const solution = solve([...facts, ...extra], (variable) => keys.isText(entryOf(variable)));
    if (!solution) continue;
    const { inputs, bySteps } = writesOf(origins, solution, keys.hosts, keys.read, (entry) => keys.isText(entry));
    const used = new Set<string>();
    const outputs = walks.map(({ last, machine, visits }) => {
      const run = new Run(machine.program, { isStateful, ticksIn: clock.ticksInTimer }, inputs, {
        happened() {},
        read: (entry) => used.add(entry),
      });
      return replay(run, visits, last, bySteps);
    });
    if (outputs.includes(undefined)) continue;
    const first = Object.entries(inputs.get(1) ?? {}).filter(
      ([entry]) => used.has(entry) || solution.has(keyOf({ entry, tick: 1 })),
    );
    return { inputs: new Map([...inputs, [1, Object.fromEntries(first)]]), outputs: outputs[0]! };
  }
  return undefined;
}

/** If two trees part only in the values that they show, one of those must really differ. Gives each way in which it might. */
function differencesAt(turn: Turn | undefined, [first, second]: ReadonlyMap<string, Value | undefined>[]): Fact[][] {
  if (!turn || !isPartedByValuesAlone(turn)) return [[]];
  return [...(first?.keys() ?? [])].flatMap((entry): Fact[][] => {
    const [one, other] = [first!.get(entry), second?.get(entry)];
    if (!second || keyOf(one) === keyOf(other)) return [];
    const test = one && other && attempt(() => operate("==", one, other));
    if (!test || isConstant(test)) return test?.value === 1 ? [] : [[]];
    return [[{ test, holds: false }]];
  });
}

function writesOf(
  origins: ReadonlyMap<string, Origin>,
  solution: Solution,
  hosts: ReadonlySet<string>,
  read: ReadonlySet<string>,
  isText: (entry: string) => boolean,
): Record<"inputs" | "bySteps", Map<number, Record<string, Plain>>> {
  const [inputs, bySteps] = [new Map<number, Record<string, Plain>>(), new Map<number, Record<string, Plain>>()];
  const given = new Set<string>();
  for (const [variable, origin] of origins) {
    const { entry } = origin;
    // A key that no test asked about may still be read, so it is given a value at the first chance.
    const needsAny = !given.has(entry) && ("tick" in origin ? hosts.has(entry) : read.has(entry));
    const value: Constant["value"] | undefined = solution.has(variable)
      ? solution.get(variable)?.value
      : needsAny
        ? isText(entry)
          ? "0"
          : 0
        : undefined;
    if (solution.has(variable) || needsAny) given.add(entry);
    const [writes, at] = "tick" in origin ? [inputs, origin.tick] : [bySteps, origin.step];
    if (value !== undefined) writes.set(at, { ...writes.get(at), [entry]: value });
  }
  return { inputs, bySteps };
}

/** Returns what the leaves wrote, if the run stops at just the moments that the path does. */
function replay(run: Run, visits: readonly Visit[], last: XmlMoment, bySteps: Writes): Written["outputs"] | undefined {
  const outputs = new Map<string, Map<number, Record<string, Plain>>>();
  const counts = new Map<string, number>();
  let waiting = run.next();
  const isAt = ({ waiting: expected }: XmlMoment): boolean =>
    expected.kind === waiting.kind &&
    expected.instance === waiting.instance &&
    (expected.kind !== "end" || expected.result === (waiting as typeof expected).result);
  for (const { moment, reply, step } of visits) {
    if (!isAt(moment)) return undefined;
    if (waiting.kind === "leaf" || waiting.kind === "move") {
      const name = nameOf(waiting.instance.node);
      const count = (counts.get(scriptKey(name)) ?? 0) + 1;
      counts.set(scriptKey(name), count);
      if (bySteps.has(step)) {
        const values = byKeys(waiting.instance, bySteps.get(step)!);
        run.output(waiting.instance, values);
        outputs.set(name, (outputs.get(name) ?? new Map()).set(count, values));
      }
    }
    waiting = run.next(waiting.kind === "question" ? reply === "success" : reply);
  }
  return last.waiting.kind === "test" || isAt(last) ? outputs : undefined;
}

/** A spec names an entry as the leaf's own port does. */
function byKeys({ ports }: Instance, values: Readonly<Record<string, Plain>>): Record<string, Plain> {
  return Object.fromEntries(
    [...ports.values()].flatMap(({ key, place }) =>
      place && Object.hasOwn(values, place.entry) ? [[key!, values[place.entry]!]] : [],
    ),
  );
}
