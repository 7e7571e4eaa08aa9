import type { Facts } from "../tree/definition.ts";

/** The tightest limits that a measure is known to be under, and known not to be under. */
interface Bounds {
  readonly under?: number;
  readonly notUnder?: number;
}

/** What the leaves ticked so far in one tick have shown about the world, by measure. */
export type Knowledge = ReadonlyMap<string, Bounds>;

/** What is known once a leaf has succeeded or failed; undefined if that cannot happen. Past `maxMeasures`, no new measure is learnt. */
export function learn(
  known: Knowledge,
  when: Facts["when"],
  succeeded: boolean,
  maxMeasures = Infinity,
): Knowledge | undefined {
  const learnt = new Map(known);
  for (const [measure, limit] of Object.entries(when ?? {})) {
    const { under, notUnder } = known.get(measure) ?? {};
    if (succeeded ? notUnder !== undefined && notUnder >= limit : under !== undefined && under <= limit)
      return undefined;
    if (known.size >= maxMeasures && !known.has(measure)) continue;
    if (succeeded) learnt.set(measure, { under: Math.min(limit, under ?? limit), notUnder });
    else learnt.set(measure, { under, notUnder: Math.max(limit, notUnder ?? limit) });
  }
  return learnt;
}

/** What is known when either of two things may have happened. */
export function either(first: Knowledge, second: Knowledge): Knowledge {
  if (first === second) return first;
  const shared = new Map<string, Bounds>();
  for (const [measure, a] of first) {
    const b = second.get(measure);
    if (!b) continue;
    shared.set(measure, {
      under: loosest(Math.max, a.under, b.under),
      notUnder: loosest(Math.min, a.notUnder, b.notUnder),
    });
  }
  return shared;
}

function loosest(
  pick: (a: number, b: number) => number,
  a: number | undefined,
  b: number | undefined,
): number | undefined {
  return a === undefined || b === undefined ? undefined : pick(a, b);
}
