import { printable } from "../base/diagnostic.ts";
import { BotError } from "../base/errors.ts";
import { shorten } from "../base/wording.ts";
import type { Script } from "../game/bot.ts";
import { BUNDLE_NAME, placesIn } from "../game/faults.ts";
import type { HostCall } from "../game/script-runner.ts";

import { type Engine, MEMORY_MIB } from "./engine.ts";
import { type Completion, Realm } from "./realm.ts";

/** QuickJS polls once in 10,000 calls or jumps, so an episode has 20 million of those. */
const MAX_POLLS = 2000;
/** Crossings between the game and the bot's code, either way. */
const MAX_CROSSINGS = 300_000;
const MAX_MESSAGE_LENGTH = 200;

/** One run of a bot's code, with its budget of work. */
export class Sandbox {
  readonly #engine: Engine;
  readonly #script: Pick<Script, "code" | "lines">;
  readonly #realm: Realm;
  readonly #maxCrossings: number;
  #host: HostCall;
  #polls = 0;
  #crossings = 0;
  #hostFault: unknown;

  constructor(engine: Engine, script: Pick<Script, "code" | "lines" | "maxCrossings">, host: HostCall) {
    this.#engine = engine;
    this.#script = script;
    this.#maxCrossings = script.maxCrossings ?? MAX_CROSSINGS;
    this.#host = host;
    this.#realm = new Realm(engine, {
      call: (method, first, second) => this.#ask(method, first, second),
      shouldInterrupt: () => ++this.#polls > MAX_POLLS || this.#exhausted,
    });
  }

  /** Runs the files' top-level code. */
  start(): void {
    this.#enter(() => this.#realm.evaluate(this.#script.code, BUNDLE_NAME), "");
  }

  /** Calls one of the runtime's functions. `where` stands in for a fault that has no place of its own. */
  call(name: string, where: string, ...values: (number | string)[]): string | undefined {
    this.#crossings++;
    return this.#enter(() => this.#realm.call(name, values), where);
  }

  /** Whether the host has had any say in its state. */
  get hasCrossed(): boolean {
    return this.#crossings > 0;
  }

  /** Returns a function that puts it, and its whole engine, back as they are now, with another host. */
  checkpoint(): (host: HostCall) => void {
    const [snapshot, polls, crossings] = [this.#engine.snapshot(), this.#polls, this.#crossings];
    return (host) => {
      this.#engine.restore(snapshot);
      [this.#host, this.#polls, this.#crossings, this.#hostFault] = [host, polls, crossings, undefined];
    };
  }

  /** Starts its budget of work afresh. */
  refill(): void {
    this.#polls = this.#crossings = 0;
  }

  get #exhausted(): boolean {
    return this.#polls > MAX_POLLS || this.#crossings > this.#maxCrossings;
  }

  /** A bot's own `catch` must not hide a fault of the harness. */
  #ask(method: string, first: number, second: number): number | string {
    if (++this.#crossings > this.#maxCrossings) throw new Error("out of budget");
    try {
      return this.#host(method, first, second);
    } catch (error) {
      if (!(error instanceof BotError || error instanceof RangeError)) this.#hostFault ??= error;
      throw error;
    }
  }

  #enter(run: () => Completion, where: string): string | undefined {
    let thrown: unknown;
    try {
      const completion = run();
      if ("thrown" in completion) thrown = completion.thrown;
      else if (!this.#exhausted && !this.#hostFault) return completion.text;
    } catch (error) {
      this.#engine.isBroken = true;
      // The engine itself gave way, which deep recursion in a built-in or a full memory can cause.
      if (!(error instanceof RangeError || error instanceof WebAssembly.RuntimeError)) throw error;
      thrown = { message: "it ran out of stack or memory" };
    }
    throw this.#hostFault ?? this.#explain(thrown, where);
  }

  #explain(thrown: unknown, where: string): BotError {
    const { name, message, stack } = (typeof thrown === "object" && thrown !== null ? thrown : {}) as Record<
      string,
      unknown
    >;
    const place = placesIn(stack, this.#script)[0] ?? where;
    const say = (text: string): string => printable(shorten(`${place && `${place}: `}${text}`, MAX_MESSAGE_LENGTH));
    if (this.#exhausted) return new BotError(say("it used up its budget of work. Look for an endless loop"));
    if (thrown === null || thrown === "" || message === "out of memory")
      return new BotError(say(`it used up its ${MEMORY_MIB} MiB of memory`));
    if (typeof message !== "string") return new BotError(say(`it threw ${JSON.stringify(thrown)}`));
    return new BotError(say(typeof name === "string" && name !== "InternalError" ? `${name}: ${message}` : message));
  }
}
