import { InputError } from "../base/diagnostic.ts";
import { BotError } from "../base/errors.ts";
import type { Agent } from "../tree/agent.ts";
import type { NodeDefinition } from "../tree/definition.ts";
import { type Status, STATUSES } from "../tree/status.ts";
import { Tree } from "../tree/tree.ts";
import { type Bot, expandBot, type Script, treeOf, vocabularyOf } from "./bot.ts";
import type { SandboxAccess } from "./extras.ts";
import { withOwnNodes } from "./own-nodes.ts";
import type { HostCall, LeafRunner } from "./script-runner.ts";

/** The bot's tree for one agent, with any code of its own given to a runner. */
export function playableTree(bot: Bot, runnerOf?: (script: Script) => LeafRunner | undefined): Tree {
  function runnerFor(script: Script): LeafRunner {
    const runner = script.runHere ?? runnerOf?.(script);
    if (runner) return runner;
    throw new InputError(
      "this bot has code of its own, which runs only in the sandbox. Play it with a Runner.",
      bot.name,
    );
  }
  const tree = bot.script ? withOwnLeaves(bot, bot.script, runnerFor(bot.script)) : treeOf(bot);
  return bot.nodes ? withOwnNodes(tree, bot.nodes, runnerFor(bot.nodes)) : tree;
}

function withOwnLeaves(bot: Bot, script: Script, runner: LeafRunner): Tree {
  const vocabulary = vocabularyOf(bot);
  let isStarted = false;
  const leaves = script.leaves.map(({ name }, index): NodeDefinition => ({
    ...vocabulary.get(name),
    tick(context, _options, agent) {
      // Starting inside a tick makes a fault in top-level code that episode's outcome.
      if (!isStarted) runner.start(hostFor(bot.role.sandbox!, context, agent));
      isStarted = true;
      return runner.tick(index, agent.ticks);
    },
    halt: () => runner.halt(index),
  }));
  return new Tree(expandBot(bot), vocabulary.with(leaves));
}

function hostFor(access: SandboxAccess, context: unknown, agent: Agent): HostCall {
  const known = new Set([...access.senses.map(([first]) => first), ...access.questions, ...access.orders]);
  const call = access.connect(context as never);
  return (method, first, second) => {
    if (method === "random") return agent.random();
    if (!known.has(method)) throw new BotError("its code asked the game for something that does not exist");
    const answer = call(method, first, second);
    return typeof answer === "object" ? JSON.stringify(answer) : Number(answer);
  };
}

/** What one of a bot's own leaves returned, if that is a status. */
export function statusFrom(result: unknown, { name, where }: Script["leaves"][number]): Status {
  const status = STATUSES.find((known) => known === result);
  if (!status)
    throw new BotError(`${where}: ${name} must return "success", "failure", "running", true, false or nothing`);
  return status;
}
