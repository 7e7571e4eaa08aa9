import { type Bot, botHash } from "../../game/bot.ts";
import { scoreColumnsOf } from "../../game/row.ts";
import { byScore, type Candidate, frontOf } from "./candidate.ts";
import { countDanglingConditions } from "./genome.ts";
import type { Parts } from "./parts.ts";
import { trimmed, vary } from "./vary.ts";

/** Of those that go on, the share that do so for being the best of their size. */
const SMALL_SHARE = 0.4;
const ATTEMPTS_A_CHILD = 20;

/** The fittest, and some that are the best of a smaller size. Otherwise the first large tree to win would crowd out every short way. */
export function survivors(ranked: readonly Candidate[], count: number): Candidate[] {
  const fittest = ranked.slice(0, Math.ceil(count * (1 - SMALL_SHARE)));
  return [...new Set([...fittest, ...frontOf(ranked, byScore).toReversed(), ...ranked])].slice(0, count);
}

/** Only trees that have never been played. The better a parent, the more children it has. */
export function breed(
  parents: readonly Bot[],
  {
    population,
    maxNodes,
    isStuck,
  }: { readonly population: number; readonly maxNodes: number; readonly isStuck: boolean },
  parts: Parts,
  tried: Set<string>,
): Bot[] {
  const { random } = parts;
  const children: Bot[] = [];
  for (let attempt = 0; attempt < population * ATTEMPTS_A_CHILD && children.length < population; attempt++) {
    const parent = parents[Math.floor(random.next() * random.next() * (isStuck ? 2 : parents.length))] ?? parents[0]!;
    const child = trimmed(vary(parent, random.pick(parents), parts, isStuck), maxNodes, parts);
    if (countDanglingConditions(child) > countDanglingConditions(parent) || tried.has(botHash(child))) continue;
    tried.add(botHash(child));
    children.push(child);
  }
  return children;
}

/** Of trees that played exactly alike, only the first is kept, or one idea's copies would crowd out all others. */
export function distinct(candidates: readonly Candidate[]): Candidate[] {
  const plays = candidates.map(({ bot, rows }) =>
    rows.map((row) => scoreColumnsOf(bot.role).map((column) => row[column])).join(),
  );
  return candidates.filter((_, index) => plays.indexOf(plays[index]!) === index);
}
