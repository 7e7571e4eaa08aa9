export interface RunOfItems<Item> {
  readonly item: Item;
  readonly start: number;
  count: number;
}

/** Gathers neighbours that have the same key. */
export function runsOf<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => unknown = (item) => item,
): RunOfItems<Item>[] {
  const runs: RunOfItems<Item>[] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && keyOf(last.item) === keyOf(item)) last.count++;
    else runs.push({ item, start: last ? last.start + last.count : 0, count: 1 });
  }
  return runs;
}
