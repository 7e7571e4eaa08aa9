/** How often each value came up. */
export class Counts extends Map<number, number> {
  add(value: number, times = 1): void {
    this.set(value, (this.get(value) ?? 0) + times);
  }
}
