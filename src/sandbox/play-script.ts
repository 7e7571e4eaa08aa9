import type { Script } from "../game/bot.ts";
import { playersPartOf } from "../game/enemy-side.ts";
import { type HostCall, type LeafRunner, statusFrom } from "../game/own-leaves.ts";
import { playEpisode, type Request, type Result } from "../game/play.ts";
import { recorded, type Recording } from "../game/recording.ts";
import type { Status } from "../tree/status.ts";
import { type Engine, Sandbox } from "./sandbox.ts";

/** Plays a bot whose own leaves run in the sandbox, on an engine that has run nothing else. */
export function playScript(request: Request, engine: Engine): Result {
  const { game, script } = playersPartOf(request).bot;
  const runner = new SandboxedLeaves(engine, script!);
  if (!request.observe?.recording) return playEpisode(request, runner);
  const recording: Recording = [];
  return { ...playEpisode(request, recorded(runner, recording, game.sandbox!.questions)), recording };
}

class SandboxedLeaves implements LeafRunner {
  readonly #engine: Engine;
  readonly #script: Script;
  #sandbox: Sandbox | undefined;

  constructor(engine: Engine, script: Script) {
    this.#engine = engine;
    this.#script = script;
  }

  start(host: HostCall): void {
    this.#sandbox = new Sandbox(this.#engine, this.#script, host);
    this.#sandbox.start();
  }

  tick(leaf: number, gameTick: number): Status {
    const declared = this.#script.leaves[leaf]!;
    return statusFrom(this.#sandbox!.call("tickLeaf", declared.where, leaf, gameTick), declared);
  }

  halt(leaf: number): void {
    this.#sandbox!.call("haltLeaf", this.#script.leaves[leaf]!.where, leaf);
  }
}
