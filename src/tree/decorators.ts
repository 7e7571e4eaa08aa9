import { type Clock, toTicks } from "./agent.ts";
import { type Behaviour, defineNode, type NodeDefinition } from "./definition.ts";
import { count, seconds } from "./option.ts";
import type { Status } from "./status.ts";

const MAX_TIMES = 1_000_000;

/** Returns `afterSuccess` or `afterFailure` in place of the child's result. */
function mapped(child: Behaviour, afterSuccess: Status, afterFailure: Status): Behaviour {
  let last: Status;
  return {
    tick() {
      last = child.tick();
      return last === "success" ? afterSuccess : last === "failure" ? afterFailure : last;
    },
    halt() {
      if (last === "running") child.halt();
    },
  };
}

/** Starts the child again, on the next tick, until it has returned `again` this many times. */
function counted(child: Behaviour, again: Status, times: number): Behaviour {
  let rounds = 0;
  let last: Status;
  return {
    tick() {
      last = child.tick();
      if (last === "running" || (last === again && ++rounds < times)) return "running";
      rounds = 0;
      return last;
    },
    halt() {
      if (last === "running") child.halt();
      rounds = 0;
    },
  };
}

function timeout(child: Behaviour, ticks: number, clock: Clock): Behaviour {
  let deadline: number | undefined;
  function halt(): void {
    child.halt();
    deadline = undefined;
  }
  return {
    tick() {
      deadline ??= clock.tick + ticks;
      const status = child.tick();
      if (status !== "running") deadline = undefined;
      else if (clock.tick >= deadline) {
        halt();
        return "failure";
      }
      return status;
    },
    halt,
  };
}

/** Rests the child after any result that `answers` lists, and gives the listed answer meanwhile. */
function resting(child: Behaviour, ticks: number, clock: Clock, answers: Partial<Record<Status, Status>>): Behaviour {
  let wakeTick = -Infinity;
  let answer: Status | undefined;
  return {
    tick() {
      if (answer && clock.tick < wakeTick) return answer;
      const status = child.tick();
      answer = answers[status];
      wakeTick = clock.tick + ticks;
      return status;
    },
    halt() {
      child.halt();
    },
  };
}

export const decorators: NodeDefinition[] = [
  defineNode("decorator", {
    name: "not",
    description: "Swaps success and failure.",
    knownAs: ["Inverter", "Invert", "Negator", "Flip"],
    create: (_agent, _options, [child]) => mapped(child!, "failure", "success"),
  }),
  defineNode("decorator", {
    name: "succeed",
    description: "Succeeds when its child finishes, whatever the result.",
    knownAs: ["Succeeder", "ForceSuccess", "AlwaysSucceed", "Success"],
    create: (_agent, _options, [child]) => mapped(child!, "success", "success"),
  }),
  defineNode("decorator", {
    name: "fail",
    description: "Fails when its child finishes, whatever the result.",
    knownAs: ["Failer", "ForceFailure", "AlwaysFail", "Failure"],
    create: (_agent, _options, [child]) => mapped(child!, "failure", "failure"),
  }),
  defineNode("decorator", {
    name: "forever",
    description: "Is always running; a finished child starts again on the next tick.",
    knownAs: ["RepeatForever"],
    resembles: { Repeater: "With a count, use repeat.", Loop: "With a count, use repeat." },
    create: (_agent, _options, [child]) => mapped(child!, "running", "running"),
  }),
  defineNode("decorator", {
    name: "repeatUntilFail",
    description: "Starts its child again after each success, and fails when it fails.",
    knownAs: ["KeepRunningUntilFailure"],
    resembles: { UntilFail: "In many engines that succeeds when its child fails, so wrap ours in succeed." },
    create: (_agent, _options, [child]) => mapped(child!, "running", "failure"),
  }),
  defineNode("decorator", {
    name: "repeat",
    description: "Succeeds once its child has succeeded `times` times, one round a tick; fails when it fails.",
    options: { times: count("how many successes it takes", MAX_TIMES) },
    create: (_agent, { times }, [child]) => counted(child!, "success", times),
  }),
  defineNode("decorator", {
    name: "retry",
    description: "Fails once its child has failed `times` times, one attempt a tick; succeeds when it succeeds.",
    resembles: { RetryUntilSuccessful: "That may start the next attempt in the same tick." },
    options: { times: count("how many attempts, counting the first", MAX_TIMES) },
    create: (_agent, { times }, [child]) => counted(child!, "failure", times),
  }),
  defineNode("decorator", {
    name: "timeout",
    description: "Halts its child and fails, if the child is still running when the time is up.",
    knownAs: ["TimeLimit"],
    options: { seconds: seconds("how long the child may run") },
    create: ({ clock }, options, [child]) => timeout(child!, toTicks(options.seconds, clock), clock),
  }),
  defineNode("decorator", {
    name: "cooldown",
    description: "After its child succeeds, fails without ticking it until the time is up.",
    options: { seconds: seconds("how long the child rests") },
    create: ({ clock }, options, [child]) =>
      resting(child!, toTicks(options.seconds, clock), clock, { success: "failure" }),
  }),
  defineNode("decorator", {
    name: "throttle",
    description: "After its child finishes, repeats that result without ticking it until the time is up.",
    resembles: { RateController: "That takes a rate, and does not repeat its child's success between turns." },
    options: { seconds: seconds("how long the result is kept") },
    create: ({ clock }, options, [child]) =>
      resting(child!, toTicks(options.seconds, clock), clock, { success: "success", failure: "failure" }),
  }),
  defineNode("decorator", {
    name: "record",
    description: "Writes to the blackboard whether its child succeeded, and succeeds.",
    options: { key: { type: "name", of: "key to write", description: "where to write `true` or `false`" } },
    create({ blackboard }, { key }, [child]) {
      const cell = blackboard.cell(key);
      return {
        tick() {
          const status = child!.tick();
          if (status === "running") return status;
          cell.value = status === "success";
          return "success";
        },
        halt() {
          child!.halt();
        },
      };
    },
  }),
];
