import { type NodeCount, noTicks, type Result } from "../game/play.ts";
import { STATUSES } from "../tree/status.ts";

/** Adds up one bot's node counts over its episodes, by the index of the expanded node. */
export function addNodeCounts(totals: NodeCount[], { nodeCounts = [] }: Result): void {
  nodeCounts.forEach((count, index) => {
    const total = (totals[index] ??= noTicks());
    for (const status of STATUSES) total[status] += count[status];
  });
}

export function ticksOf({ success, failure, running }: NodeCount): number {
  return success + failure + running;
}
