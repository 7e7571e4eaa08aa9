import type { LiveNode } from "./compiled-node.ts";
import { decorator } from "./declare.ts";
import type { Declaration, Facts } from "./definition.ts";
import { count, type DeclaredOptions, type NumberOption, seconds } from "./option.ts";
import type { Status } from "./status.ts";

const MAX_TIMES = 1_000_000;

type Behaviour<Declared extends DeclaredOptions, Progress> = Omit<
  Declaration<LiveNode, Declared, Progress, Status>,
  "name" | "options"
>;

/** The facts of a decorator that passes on its child's result, but for these differences. */
function passesOn(differences: Partial<Facts["after"]>): () => Facts {
  return () => ({
    after: { success: ["success"], failure: ["failure"], running: ["running"], nothing: [], ...differences },
  });
}

/** Returns `afterSuccess` or `afterFailure` in place of the child's result. */
function mapped(afterSuccess: Status, afterFailure: Status): Behaviour<Record<never, never>, undefined> {
  return {
    facts: passesOn({ success: [afterSuccess], failure: [afterFailure] }),
    onlyRoutes: afterSuccess !== "running",
    tick(child, _options, agent) {
      const status = child.tick(agent);
      return status === "success" ? afterSuccess : status === "failure" ? afterFailure : status;
    },
  };
}

/** Starts the child again, on the next tick, until it has returned `again` this many times. */
function counted(again: Status): Behaviour<{ times: NumberOption }, { rounds: number }> {
  return {
    facts: passesOn({ [again]: [again, "running"] }),
    start: () => ({ rounds: 0 }),
    tick(child, { times }, agent, progress) {
      const status = child.tick(agent);
      return status === again && ++progress.rounds < times ? "running" : status;
    },
  };
}

/** Rests the child after any result that `answers` lists, and gives the listed answer meanwhile. */
function resting(
  answers: Partial<Record<Status, Status>>,
): Behaviour<{ seconds: NumberOption }, { answer?: Status; until: number }> {
  return {
    facts: passesOn({ nothing: Object.values(answers) }),
    keepsProgress: true,
    start: () => ({ until: 0 }),
    tick(child, options, agent, rest) {
      if (rest.answer && !agent.hasReached(rest.until)) return rest.answer;
      const status = child.tick(agent);
      rest.answer = answers[status];
      rest.until = rest.answer ? agent.timeAfter(options.seconds) : 0;
      return status;
    },
  };
}

export const not = decorator({
  name: "not",
  description: "Swaps success and failure.",
  knownAs: ["Inverter", "Invert", "Negator", "Flip"],
  ...mapped("failure", "success"),
});

export const succeed = decorator({
  name: "succeed",
  description: "Succeeds when its child finishes, whatever the result.",
  knownAs: ["Succeeder", "ForceSuccess", "AlwaysSucceed", "Success"],
  ...mapped("success", "success"),
});

export const fail = decorator({
  name: "fail",
  description: "Fails when its child finishes, whatever the result.",
  knownAs: ["Failer", "ForceFailure", "AlwaysFail", "Failure"],
  ...mapped("failure", "failure"),
});

export const forever = decorator({
  name: "forever",
  description: "Is always running; a finished child starts again on the next tick.",
  knownAs: ["RepeatForever"],
  resembles: { Repeater: "With a count, use repeat.", Loop: "With a count, use repeat." },
  ...mapped("running", "running"),
});

export const repeatUntilFail = decorator({
  name: "repeatUntilFail",
  description: "Starts its child again after each success, and fails when it fails.",
  knownAs: ["KeepRunningUntilFailure"],
  resembles: { UntilFail: "In many engines that succeeds when its child fails, so wrap ours in succeed." },
  ...mapped("running", "failure"),
});

export const repeat = decorator({
  name: "repeat",
  description: "Succeeds once its child has succeeded `times` times, one round a tick; fails when it fails.",
  options: { times: count("how many successes it takes", MAX_TIMES) },
  ...counted("success"),
});

export const retry = decorator({
  name: "retry",
  description: "Fails once its child has failed `times` times, one attempt a tick; succeeds when it succeeds.",
  resembles: { RetryUntilSuccessful: "That may start the next attempt in the same tick." },
  options: { times: count("how many attempts, counting the first", MAX_TIMES) },
  ...counted("failure"),
});

export const timeout = decorator({
  name: "timeout",
  description: "Halts its child and fails, if the child is still running when the time is up.",
  knownAs: ["TimeLimit"],
  options: { seconds: seconds("how long the child may run") },
  facts: passesOn({ running: ["running", "failure"] }),
  start: (_child, options, agent) => agent.timeAfter(options.seconds),
  tick(child, _options, agent, deadline) {
    const status = child.tick(agent);
    return status === "running" && agent.hasReached(deadline) ? "failure" : status;
  },
});

export const cooldown = decorator({
  name: "cooldown",
  description: "After its child succeeds, fails without ticking it until the time is up.",
  options: { seconds: seconds("how long the child rests") },
  ...resting({ success: "failure" }),
});

export const throttle = decorator({
  name: "throttle",
  description: "After its child finishes, repeats that result without ticking it until the time is up.",
  resembles: { RateController: "That takes a rate, and does not repeat its child's success between turns." },
  options: { seconds: seconds("how long the result is kept") },
  ...resting({ success: "success", failure: "failure" }),
});

export const record = decorator({
  name: "record",
  description: "Writes to the blackboard whether its child succeeded, and succeeds.",
  options: { key: { type: "name", of: "key to write", description: "where to write `true` or `false`" } },
  facts: passesOn({ failure: ["success"] }),
  tick(child, { key }, agent) {
    const status = child.tick(agent);
    if (status === "running") return status;
    agent.blackboard.setByKey(key, status === "success");
    return "success";
  },
});
