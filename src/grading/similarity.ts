import { simplify } from "../analysis/simplify.ts";
import { digest } from "../base/digest.ts";
import { type Bot, botHash, expandBot, vocabularyOf } from "../game/bot.ts";
import type { TreeNode } from "../tree/document.ts";

const MIN_SHARED_SHAPES = 4;
const MIN_SIMILARITY = 0.5;
const MAX_PAIRS = 2000;

export interface Work {
  readonly label: string;
  readonly id: string;
  readonly bot: Bot;
}

export interface Resemblance {
  readonly first: Work;
  readonly second: Work;
  /** From 0 to 1: the share of the two trees' unusual shapes that they have in common. */
  readonly similarity: number;
  readonly sharedShapes: number;
  /** They play exactly alike, options and all. */
  readonly identical: boolean;
}

/** Ranks pairs of students, and students beside published bots. It is evidence for a person, and nothing more. */
export function findResemblances(students: readonly Work[], published: readonly Work[], starter: Bot): Resemblance[] {
  const given = shapesOf(starter);
  const works = [...students, ...published].map((work) => ({
    work,
    shapes: new Set([...shapesOf(work.bot)].filter((shape) => !given.has(shape))),
  }));
  const users = new Map<string, number>();
  for (const { shapes } of works.slice(0, students.length))
    for (const shape of shapes) users.set(shape, (users.get(shape) ?? 0) + 1);
  // The more of the class has a shape, the less it says.
  const weightOf = (shapes: Iterable<string>): number =>
    [...shapes].reduce((sum, shape) => sum + Math.log((students.length + 2) / Math.max(1, users.get(shape) ?? 0)), 0);
  const totals = works.map(({ shapes }) => weightOf(shapes));

  let found: (Resemblance & { weight: number })[] = [];
  works.slice(0, students.length).forEach(({ work: first, shapes }, index) => {
    for (let other = index + 1; other < works.length; other++) {
      const { work: second, shapes: theirs } = works[other]!;
      const shared = [...shapes].filter((shape) => theirs.has(shape));
      const weight = shared.length < MIN_SHARED_SHAPES ? 0 : weightOf(shared);
      const similarity = Math.round((2000 * weight) / (totals[index]! + totals[other]!)) / 1000;
      if (similarity >= MIN_SIMILARITY)
        found.push({
          first,
          second,
          similarity,
          weight,
          sharedShapes: shared.length,
          identical: botHash(first.bot) === botHash(second.bot),
        });
    }
    // A copy of a published bot explains all the pairs that it makes, so it goes before them.
    const isPublished = ({ second }: Resemblance): number => Number(published.includes(second));
    if (found.length > MAX_PAIRS || index === students.length - 1) {
      found = found
        .toSorted((a, b) => b.similarity - a.similarity || isPublished(b) - isPublished(a) || b.weight - a.weight)
        .slice(0, MAX_PAIRS);
    }
  });
  return found;
}

/**
 * Each two neighbouring subtrees under a composite, in a form that names, options, layout, inlining, needless
 * nesting and dead branches do not change.
 */
function shapesOf(bot: Bot): Set<string> {
  const vocabulary = vocabularyOf(bot);
  const shapes = new Set<string>();
  function collect({ type, children }: TreeNode): string {
    const { custom, kind } = vocabulary.get(type);
    const keys = children.map(collect);
    keys.slice(1).forEach((key, index) => shapes.add(`${type} ${keys[index]} ${key}`));
    return custom ? kind : keys.length === 0 ? type : digest([type, keys]);
  }
  collect(simplify(expandBot(bot), vocabulary, { shapeOnly: true }));
  return shapes;
}
