import type { Script } from "../game/bot.ts";
import type { HostCall } from "../game/script-runner.ts";
import { Engine } from "./engine.ts";
import { Sandbox } from "./sandbox.ts";

/** Each holds some 20 MB. */
const MAX_IDLE = 4;

/** The most recently used is last. */
const idle: WarmEngine[] = [];

/**
 * An engine for one seat of one episode. The next episode of the same code gets it with its memory put back to the
 * byte, which is sixty times quicker than a new one, and no different.
 */
export class WarmEngine {
  readonly #engine: Engine;
  /** Nothing, if it is not to be used again. */
  readonly #code: string | undefined;
  #reopen: ((host: HostCall) => Sandbox) | undefined;
  #isInUse = false;

  private constructor(engine: Engine, code: string | undefined) {
    this.#engine = engine;
    this.#code = code;
  }

  /** For a seat that has these scripts. With two, either may be the first to start, so there is no one state to go back to. */
  static async take(scripts: readonly Script[]): Promise<WarmEngine> {
    const code = scripts.length === 1 ? scripts[0]!.code : undefined;
    const place = idle.findLastIndex((one) => one.#code === code);
    return place < 0 ? new WarmEngine(await Engine.create(), code) : idle.splice(place, 1)[0]!;
  }

  /** A sandbox in which the script's top-level code has run. */
  open(script: Script, host: HostCall): Sandbox {
    const isFirst = !this.#isInUse;
    this.#isInUse = true;
    if (isFirst && this.#reopen) return this.#reopen(host);
    const sandbox = new Sandbox(this.#engine, script, host);
    if (!isFirst || this.#code === undefined) return started(sandbox);
    const toStart = sandbox.checkpoint();
    this.#reopen = (next) => (toStart(next), started(sandbox));
    // Top-level code that draws a random number has to be run for each episode.
    if (started(sandbox).hasCrossed) return sandbox;
    const toStarted = sandbox.checkpoint();
    this.#reopen = (next) => (toStarted(next), sandbox);
    return sandbox;
  }

  /** Call it only after an episode that ran to its end. */
  release(): void {
    if (this.#code === undefined || !this.#engine.canBeRestored) return;
    this.#isInUse = false;
    if (idle.push(this) > MAX_IDLE) idle.shift();
  }
}

function started(sandbox: Sandbox): Sandbox {
  sandbox.start();
  return sandbox;
}
