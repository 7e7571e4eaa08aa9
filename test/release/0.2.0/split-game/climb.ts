import { defineGame, Random } from "btlab/game";
import { action, condition } from "btlab/tree";

import cost from "./cost.ts";

interface Climber {
  strength: number;
  height: number;
  isClimbing: boolean;
}

const Tired = condition("Tired", (me: Climber) => me.strength <= cost());
const Climb = action("Climb", (me: Climber) => void (me.isClimbing = true));
const Rest = action("Rest", (me: Climber) => void (me.isClimbing = false));

export default defineGame({
  name: "climb",
  rulesVersion: 1,
  ticksPerSecond: 2,
  roles: { climber: { nodes: [Tired, Climb, Rest] } },
  measures: { height: { description: "Rungs climbed.", better: "more" } },
  reward: { win: 100, height: 50 },
  levels: { low: { top: 4 }, high: { top: 20 } },

  start(level, seed) {
    const random = new Random(seed);
    const me: Climber = { strength: 6, height: 0, isClimbing: false };
    let ticks = 0;
    return {
      player: me,
      step() {
        me.height += Number(me.isClimbing);
        me.strength += me.isClimbing ? -random.between(1, 2) : 1;
        if (me.height >= level.top) return "win";
        if (me.strength <= 0) return "loss";
        return ++ticks >= 120 ? "timeout" : undefined;
      },
      measures: () => ({ height: me.height }),
      rewardShares: (outcome) => ({ win: Number(outcome === "win"), height: me.height / level.top }),
    };
  },
});
