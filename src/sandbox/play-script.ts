import type { Script } from "../game/bot.ts";
import { type LeafRunner, recorded, withLeavesRunBy } from "../game/own-leaves.ts";
import { play, type Request, type Result } from "../game/play.ts";
import type { Recording } from "../game/recording.ts";
import type { Bridge } from "../games/shooter/bridge.ts";
import { BotError } from "../games/shooter/episode.ts";
import { type Status, STATUSES } from "../tree/status.ts";
import { type Engine, Sandbox } from "./sandbox.ts";

/** Plays a bot whose own leaves run in the sandbox, on an engine that has run nothing else. */
export function playScript(request: Request, engine: Engine): Result {
  const runner = new SandboxedLeaves(engine, request.bot.script!);
  if (!request.observe?.recording) return play(request, withLeavesRunBy(request.bot, runner));
  const recording: Recording = [];
  return { ...play(request, withLeavesRunBy(request.bot, recorded(runner, recording))), recording };
}

class SandboxedLeaves implements LeafRunner {
  readonly #engine: Engine;
  readonly #script: Script;
  #sandbox: Sandbox | undefined;

  constructor(engine: Engine, script: Script) {
    this.#engine = engine;
    this.#script = script;
  }

  start(bridge: Bridge): void {
    this.#sandbox = new Sandbox(this.#engine, this.#script, (method, first, second) =>
      bridge.call(method, first, second),
    );
    this.#sandbox.start();
  }

  tick(leaf: number, gameTick: number): Status {
    const { name, where } = this.#script.leaves[leaf]!;
    const result = this.#sandbox!.call("tickLeaf", where, leaf, gameTick);
    const status = STATUSES.find((known) => known === result);
    if (!status)
      throw new BotError(`${where}: ${name} must return "success", "failure", "running", true, false or nothing`);
    return status;
  }

  halt(leaf: number): void {
    this.#sandbox!.call("haltLeaf", this.#script.leaves[leaf]!.where, leaf);
  }
}
