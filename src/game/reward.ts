import type { Game } from "./contract.ts";

/** No two episodes' rewards can differ by more. */
export function rewardRange(weights: Game["reward"]): number {
  return Object.values(weights).reduce((sum, weight) => sum + Math.abs(weight), 0);
}
