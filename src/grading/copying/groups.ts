import type { Resemblance, Specimen } from "./similarity.ts";

/** Trees that are joined by resemblances, directly or through others. */
export interface Group {
  readonly members: readonly Specimen[];
  /** The most alike first. */
  readonly pairs: readonly Resemblance[];
}

/** In the order of each group's first pair. */
export function groupsOf(resemblances: readonly Resemblance[]): Group[] {
  const groupOf = new Map<Specimen, Set<Specimen>>();
  for (const { first, second } of resemblances) {
    const joined = new Set([...(groupOf.get(first) ?? [first]), ...(groupOf.get(second) ?? [second])]);
    for (const member of joined) groupOf.set(member, joined);
  }
  return [...new Set(resemblances.map(({ first }) => groupOf.get(first)!))].map((members) => ({
    members: [...members],
    pairs: resemblances.filter(({ first }) => members.has(first)),
  }));
}
