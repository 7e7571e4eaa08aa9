import { Bridge } from "../games/shooter/bridge.ts";
import { BotError } from "../games/shooter/episode.ts";
import type { Player } from "../games/shooter/player/player.ts";
import type { Status } from "../tree/status.ts";
import { Tree } from "../tree/tree.ts";
import { type Bot, expandBot, vocabularyOf } from "./bot.ts";
import type { Recording, Turn } from "./recording.ts";

/** Something that plays a bot's own leaves: its code in a sandbox, or a recording of that. */
export interface LeafRunner {
  /** Comes before the first tick or halt. */
  start(bridge: Bridge): void;
  tick(leaf: number, gameTick: number): Status;
  halt(leaf: number): void;
}

/** The bot's tree for one episode, with its own leaves given to a runner. */
export function withLeavesRunBy(bot: Bot, runner: LeafRunner): Tree {
  const vocabulary = vocabularyOf(bot);
  let started = false;
  const leaves = (bot.script?.leaves ?? []).map(({ name }, index) => ({
    ...vocabulary.get(name),
    tick(player: unknown) {
      // Starting inside a tick makes a fault in top-level code that episode's outcome.
      if (!started) runner.start(new Bridge(player as Player));
      started = true;
      return runner.tick(index, (player as Player).world.tick);
    },
    halt: () => runner.halt(index),
  }));
  return new Tree(expandBot(bot), vocabulary.with(leaves));
}

/** These only look, so a replay need not repeat them. */
const QUERIES = new Set(["self", "canStand", "sees"]);

export function recorded(runner: LeafRunner, recording: Recording): LeafRunner {
  function turn<Result extends Status | void>(act: () => Result): Result {
    const current: Turn = { calls: [] };
    recording.push(current);
    try {
      const result = act();
      if (result) current.status = result;
      return result;
    } catch (error) {
      current.error = (error as Error).message;
      throw error;
    }
  }
  return {
    start(bridge) {
      const call = bridge.call.bind(bridge);
      bridge.call = (method, first, second) => {
        const answer = call(method, first, second);
        if (!QUERIES.has(method)) recording.at(-1)!.calls.push([method, first, second]);
        return answer;
      };
      turn(() => runner.start(bridge));
    },
    tick: (leaf, gameTick) => turn(() => runner.tick(leaf, gameTick)),
    halt: (leaf) => turn(() => runner.halt(leaf)),
  };
}

/** Gives the same results and orders as the recorded code did, with none of that code. */
export function replayed(recording: Recording): LeafRunner {
  let bridge: Bridge;
  let position = 0;
  function turn(): Status {
    const { calls, error, status } = recording[position++]!;
    // JSON has no NaN, and holds it as null.
    for (const [method, first, second] of calls) bridge.call(method, first ?? Number.NaN, second ?? Number.NaN);
    if (error !== undefined) throw new BotError(error);
    return status!;
  }
  return {
    start(given) {
      bridge = given;
      turn();
    },
    tick: turn,
    halt: turn,
  };
}
