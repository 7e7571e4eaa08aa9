import { type Bot, botHash } from "../../game/bot.ts";
import { type Row, scoreColumnsOf } from "../../game/row.ts";
import { traitsOf } from "./traits.ts";

const PROBES = 8;
/** What a pair shares must weigh as much as this many traits that nobody else has. */
const MIN_EVIDENCE = 6;
const MIN_SIMILARITY = 0.74;
/** Of each student, so that a crowd with one tree cannot hide two others with theirs. */
const MAX_PAIRS_EACH = 10;

export interface Specimen {
  readonly label: string;
  readonly id: string;
  readonly bot: Bot;
  /** Its rows for the probes. */
  readonly rows: readonly Row[];
}

export interface Resemblance {
  readonly first: Specimen;
  readonly second: Specimen;
  /** From 0 to 1: the share of their unusual traits that they have in common, raised by the unusual episodes that they play alike. */
  readonly similarity: number;
  readonly sharedTraits: number;
  /** How many of the probes they played to the same row. */
  readonly sameEpisodes: number;
  /** They are the same tree, options and all. */
  readonly identical: boolean;
}

/** A few of a plan's episodes, or of their rows, on which trees are compared. */
export function probesOf<Item>(all: readonly Item[]): Item[] {
  const count = Math.min(PROBES, all.length);
  return Array.from({ length: count }, (_, index) => all[Math.floor(((index + 0.5) * all.length) / count)]!);
}

/**
 * Ranks pairs of students, and students beside earlier years' work and published bots. It is evidence for a person,
 * and nothing more.
 */
export function findResemblances(
  students: readonly Specimen[],
  {
    earlier = [],
    published = [],
  }: { readonly earlier?: readonly Specimen[]; readonly published?: readonly Specimen[] },
  starter: Bot,
): Resemblance[] {
  const all = [...students, ...earlier, ...published];
  const given = traitsOf(starter);
  const population = students.length + earlier.length;
  const traits = new Overlaps(
    all.map(({ bot }) => [...traitsOf(bot)].filter((trait) => !given.has(trait))),
    population,
  );
  const episodes = new Overlaps(
    all.map(({ bot, rows }) =>
      rows.map((row, index) => [index, ...scoreColumnsOf(bot.role).map((column) => row[column])].join()),
    ),
    population,
  );

  type Ranked = Resemblance & { evidence: number; isPublished: number };
  // A copy of a published bot explains all the pairs that it makes, so it goes before them.
  const ranked = (pairs: readonly Ranked[]): Ranked[] =>
    pairs.toSorted((a, b) => b.similarity - a.similarity || b.isPublished - a.isPublished || b.evidence - a.evidence);
  const pairs = students.flatMap((first, index) => {
    const found: Ranked[] = [];
    for (let other = index + 1; other < all.length; other++) {
      const second = all[other]!;
      const [trait, play] = [traits.between(index, other), episodes.between(index, other)];
      const evidence = trait.evidence + Math.min(trait.evidence, play.evidence);
      const similarity = Math.round(1000 * (1 - (1 - trait.share) * (1 - play.share))) / 1000;
      const isPublished = Number(other >= population);
      // A published bot is no less copied for being copied by many.
      if (similarity >= MIN_SIMILARITY && (isPublished ? trait.count : evidence) >= MIN_EVIDENCE)
        found.push({
          first,
          second,
          similarity,
          evidence,
          isPublished,
          sharedTraits: trait.count,
          sameEpisodes: play.count,
          identical: botHash(first.bot) === botHash(second.bot),
        });
    }
    return ranked(found).slice(0, MAX_PAIRS_EACH);
  });
  return ranked(pairs);
}

/** Compares sets of traits. The more of the first `population` sets have a trait, the less it weighs. */
class Overlaps {
  readonly #sets: readonly ReadonlySet<string>[];
  readonly #weights = new Map<string, number>();
  readonly #totals: readonly number[];

  constructor(lists: readonly (readonly string[])[], population: number) {
    const users = new Map<string, number>();
    for (const trait of lists.slice(0, population).flat()) users.set(trait, (users.get(trait) ?? 0) + 1);
    // One that only two have weighs 1.
    for (const trait of lists.flat())
      this.#weights.set(
        trait,
        Math.log((population + 2) / Math.max(2, users.get(trait) ?? 0)) / Math.log((population + 2) / 2),
      );
    this.#sets = lists.map((list) => new Set(list));
    this.#totals = lists.map((list) => this.#weightOf(list));
  }

  between(first: number, second: number): { count: number; evidence: number; share: number } {
    const shared = [...this.#sets[first]!].filter((trait) => this.#sets[second]!.has(trait));
    const evidence = this.#weightOf(shared);
    return {
      count: shared.length,
      evidence,
      share: evidence && (2 * evidence) / (this.#totals[first]! + this.#totals[second]!),
    };
  }

  #weightOf(traits: readonly string[]): number {
    return traits.reduce((sum, trait) => sum + this.#weights.get(trait)!, 0);
  }
}
