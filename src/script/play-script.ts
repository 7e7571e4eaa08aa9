import type { Script } from "../game/bot.ts";
import { BotError } from "../game/episode.ts";
import { play, type Request, type Result } from "../game/play.ts";
import { STATUSES, type Status } from "../tree/status.ts";
import type { Bridge } from "./bridge.ts";
import { performedBy, type Performer, recorded, type Recording } from "./custom-leaves.ts";
import { BudgetError, type Engine, Sandbox } from "./sandbox.ts";

export interface ScriptResult extends Result {
  /** Whether it ended by using up its work or its memory. */
  readonly exhausted: boolean;
}

/** Plays a bot whose own leaves run in the sandbox. Given a recording, it adds to it what they did. */
export function playScript(request: Request, engine: Engine, recording?: Recording): ScriptResult {
  const performer = new SandboxedLeaves(engine, request.bot.script!);
  const result = play(request, performedBy(request.bot, recording ? recorded(performer, recording) : performer));
  performer.close();
  return { ...result, exhausted: performer.exhausted };
}

class SandboxedLeaves implements Performer {
  exhausted = false;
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
    this.#watch(() => this.#sandbox!.start());
  }

  tick(leaf: number, gameTick: number): Status {
    const { name, where } = this.#script.leaves[leaf]!;
    const result = this.#watch(() => this.#sandbox!.call("tickLeaf", where, leaf, gameTick));
    const status = STATUSES.find((known) => known === result);
    if (!status)
      throw new BotError(`${where}: ${name} must return "success", "failure", "running", true, false or nothing`);
    return status;
  }

  halt(leaf: number): void {
    this.#watch(() => this.#sandbox!.call("haltLeaf", this.#script.leaves[leaf]!.where, leaf));
  }

  close(): void {
    if (this.#sandbox) this.#sandbox.close();
    else this.#engine.release();
  }

  #watch<Answer>(act: () => Answer): Answer {
    try {
      return act();
    } catch (error) {
      this.exhausted = error instanceof BudgetError;
      throw error;
    }
  }
}
