import { useState } from "preact/hooks";
import { MAX_SEED } from "../../base/seeds.ts";
import { bySeat, type Matchup, nameWithSeat, type Round } from "../../game/matchup.ts";

/** The level, seat and seed on show. They are kept in the page's address, so that a reload comes back to them. */
export function useRound(matchups: readonly Matchup[]): [Round, (round: Round) => void] {
  const [round, setRound] = useState(() => {
    const kept = new URLSearchParams(location.hash.slice(1));
    const seats = bySeat(matchups);
    const seed = Number(kept.get("seed"));
    return {
      ...(seats.find((one) => nameWithSeat(one) === kept.get("level")) ?? seats[0]!),
      seed: Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED ? seed : 0,
    };
  });
  function choose(next: Round): void {
    history.replaceState(
      undefined,
      "",
      `#${new URLSearchParams({ level: nameWithSeat(next), seed: String(next.seed) })}`,
    );
    setRound(next);
  }
  return [round, choose];
}
