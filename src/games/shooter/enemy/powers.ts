import { action, type NodeType } from "../../../tree/declare.ts";
import { count, fraction, seconds } from "../../../tree/option.ts";
import { instantAction } from "../instant-action.ts";
import type { Enemy } from "./enemy.ts";

export const powers: NodeType[] = [
  action({
    name: "Signal",
    description: "Shows a signal that the player can sense, and is running, for a time that may vary with the seed.",
    options: { seconds: seconds("the mean time"), vary: fraction("by what share the time varies either way", 0) },
    facts: () => ({ results: ["success", "running"] }),
    start(enemy: Enemy, options, agent) {
      enemy.signalSeconds = options.seconds * (1 + enemy.stream.within(options.vary));
      return agent.timeAfter(enemy.signalSeconds);
    },
    tick(enemy, _options, agent, end) {
      enemy.signalling = !agent.hasReached(end);
      return enemy.signalling ? "running" : "success";
    },
  }),
  action({
    name: "EchoSignal",
    description: "Shows nothing, and is running for as long as its latest signal lasted.",
    facts: () => ({ results: ["success", "running"] }),
    start: ({ signalSeconds }: Enemy, _options, agent) => agent.timeAfter(signalSeconds),
    tick: (_enemy, _options, agent, end) => agent.hasReached(end) || "running",
  }),
  instantAction({
    name: "Shield",
    description:
      "Raises its shield, or lowers it. While that is up, bullets do it no harm. The player cannot sense it.",
    options: { up: { type: "flag", description: "`false` lowers it", default: true } },
    facts: () => ({ results: ["success"] }),
    tick: (enemy: Enemy, { up }) => {
      enemy.shielded = up;
      return "success";
    },
  }),
  instantAction({
    name: "HealAlly",
    description: "Heals the other enemy in its room that has lost most health. Fails if none is hurt.",
    options: { amount: count("the most that it heals", 1_000_000) },
    tick: (healer: Enemy, { amount }) => {
      const lost = ({ health, kind }: Enemy): number => kind.health - health;
      let patient: Enemy | undefined;
      for (const other of healer.world.enemies.awake)
        if (other !== healer && other.room === healer.room && lost(other) > (patient ? lost(patient) : 0))
          patient = other;
      if (!patient || healer.gone) return false;
      patient.health += healer.take("healingPerSecond", Math.min(amount, lost(patient)));
      healer.showBeam("heal", patient);
      return true;
    },
  }),
  instantAction({
    name: "Summon",
    description: "Brings in one of its room's `summoned` enemies, at random. Fails if they are all there already.",
    tick: (enemy: Enemy) => !enemy.gone && enemy.world.enemies.summon(enemy),
  }),
];
