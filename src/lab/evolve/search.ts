import { type Bot, botHash } from "../../game/bot.ts";
import type { Level } from "../../game/contract.ts";
import { scoreColumnsOf } from "../../game/row.ts";
import { countDanglingConditions, sizeOf } from "./genome.ts";
import { Entrant, fittestFirst, type Judge, trialsOn } from "./judge.ts";
import type { Parts } from "./parts.ts";
import { vary } from "./vary.ts";

const PARENTS = 8;
const CHILDREN = 100;
/** Each heat plays more trials with fewer of the children. The parents play them all. */
const HEATS = [
  { children: CHILDREN, trials: 2 },
  { children: 30, trials: 4 },
  { children: 10, trials: 12 },
];
const MAX_NODES = 70;
const MAX_ATTEMPTS = CHILDREN * 20;

const GENERATION_EPISODES = HEATS.reduce((sum, { children, trials }) => sum + (children + PARENTS) * trials, 0);

/** A point of the learning curve: the best bot of one generation, on that generation's trials. */
export interface Generation {
  readonly episodes: number;
  readonly best: Entrant;
}

export interface Search {
  readonly levels: readonly Level[];
  readonly firstSeed: number;
  readonly parts: Parts;
  readonly judge: Judge;
  readonly budget: number;
  readonly onGeneration?: (generation: Generation) => void;
}

/** Breeds until the budget is spent. Returns the curve, and the last parents. */
export async function search(
  start: Bot,
  { levels, firstSeed, parts, judge, budget, onGeneration }: Search,
): Promise<{ curve: Generation[]; parents: Bot[] }> {
  const curve: Generation[] = [];
  const tried = new Set([botHash(start)]);
  let parents = [start];
  let trialCount = 0;
  while (judge.episodes + GENERATION_EPISODES <= budget) {
    const elders = parents.map((bot) => new Entrant(bot));
    let children = breed(parents, tried, parts).map((bot) => new Entrant(bot));
    for (const heat of HEATS) {
      children = (heat === HEATS[0] ? children : fittestFirst(children)).slice(0, heat.children);
      await judge.play([...elders, ...children], trialsOn(levels, heat.trials, firstSeed + trialCount, trialCount));
      trialCount += heat.trials;
    }
    const ranked = distinct(fittestFirst([...elders, ...children]));
    parents = ranked.slice(0, PARENTS).map(({ bot }) => bot);
    curve.push({ episodes: judge.episodes, best: ranked[0]! });
    onGeneration?.(curve.at(-1)!);
  }
  return { curve, parents };
}

/** Only trees that have never been played. The better a parent, the more children it has. */
function breed(parents: readonly Bot[], tried: Set<string>, parts: Parts): Bot[] {
  const { random } = parts;
  const children: Bot[] = [];
  for (let attempt = 0; attempt < MAX_ATTEMPTS && children.length < CHILDREN; attempt++) {
    const parent = parents[Math.floor(random.next() * random.next() * parents.length)]!;
    const child = vary(parent, random.pick(parents), parts);
    const isWellFormed =
      sizeOf(child) <= Math.max(MAX_NODES, sizeOf(parent)) &&
      countDanglingConditions(child) <= countDanglingConditions(parent);
    if (!isWellFormed || tried.has(botHash(child))) continue;
    tried.add(botHash(child));
    children.push(child);
  }
  return children;
}

/** Of trees that played exactly alike, only the first is kept, or one idea's copies would crowd out all others. */
function distinct(entrants: readonly Entrant[]): Entrant[] {
  const plays = entrants.map(({ bot, rows }) =>
    rows.map((row) => scoreColumnsOf(bot.game).map((column) => row[column])).join(),
  );
  return entrants.filter((_, index) => plays.indexOf(plays[index]!) === index);
}
