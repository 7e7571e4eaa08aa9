import type { QuickJSContext, QuickJSHandle, QuickJSWASMModule } from "quickjs-emscripten-core";
import { printable } from "../base/diagnostic.ts";
import { BotError } from "../base/errors.ts";
import { shorten } from "../base/wording.ts";
import type { Script } from "../game/bot.ts";
import { BUNDLE_NAME, placesIn } from "../game/faults.ts";
import type { HostCall } from "../game/script-runner.ts";

export const MEMORY_MIB = 64;
const STACK_BYTES = 256 * 1024;
/** QuickJS polls once in 10,000 calls or jumps, so an episode has 20 million of those. */
const MAX_POLLS = 2000;
/** Crossings between the game and the bot's code, either way. */
const MAX_CROSSINGS = 300_000;
const MAX_MESSAGE_LENGTH = 200;

export type Engine = QuickJSWASMModule;

/** One run of a bot's code. Nothing is freed at its end, since the whole engine is dropped. */
export class Sandbox {
  readonly #script: Pick<Script, "code" | "lines">;
  readonly #context: QuickJSContext;
  readonly #maxCrossings: number;
  #polls = 0;
  #crossings = 0;
  #hostFault: unknown;

  constructor(engine: Engine, script: Pick<Script, "code" | "lines" | "maxCrossings">, host: HostCall) {
    this.#maxCrossings = script.maxCrossings ?? MAX_CROSSINGS;
    this.#script = script;
    const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES });
    runtime.setInterruptHandler(() => ++this.#polls > MAX_POLLS || this.#exhausted);
    const context = (this.#context = runtime.newContext());
    const numberIn = (handle: QuickJSHandle | undefined): number =>
      handle && context.typeof(handle) === "number" ? context.getNumber(handle) : Number.NaN;
    const callHost = context.newFunction("callHost", (method, first, second) => {
      if (++this.#crossings > this.#maxCrossings) throw new Error("out of budget");
      const answer = this.#guardHost(() => host(context.getString(method), numberIn(first), numberIn(second)));
      return typeof answer === "string" ? context.newString(answer) : context.newNumber(answer);
    });
    callHost.consume((handle) => context.setProp(context.global, "callHost", handle));
  }

  /** Runs the files' top-level code. */
  start(): void {
    this.#enter(() => this.#context.evalCode(this.#script.code, BUNDLE_NAME, { type: "global", strict: true }), "");
  }

  /** Calls one of the runtime's functions. `where` stands in for a fault that has no place of its own. */
  call(name: string, where: string, ...values: (number | string)[]): string | undefined {
    const context = this.#context;
    this.#crossings++;
    return this.#enter(() => {
      const handles = [
        context.getProp(context.global, name),
        ...values.map((value) => (typeof value === "string" ? context.newString(value) : context.newNumber(value))),
      ];
      const result = context.callFunction(handles[0]!, context.undefined, handles.slice(1));
      for (const handle of handles) handle.dispose();
      return result;
    }, where);
  }

  /** Starts its budget of work afresh. */
  refill(): void {
    this.#polls = this.#crossings = 0;
  }

  get #exhausted(): boolean {
    return this.#polls > MAX_POLLS || this.#crossings > this.#maxCrossings;
  }

  /** A bot's own `catch` must not hide a fault of the harness. */
  #guardHost<Answer>(ask: () => Answer): Answer {
    try {
      return ask();
    } catch (error) {
      if (!(error instanceof BotError || error instanceof RangeError)) this.#hostFault ??= error;
      throw error;
    }
  }

  #enter(run: () => ReturnType<QuickJSContext["evalCode"]>, where: string): string | undefined {
    const context = this.#context;
    let thrown: unknown;
    try {
      const result = run();
      if (result.error) thrown = context.dump(result.error);
      else if (!this.#exhausted && !this.#hostFault) {
        return result.value.consume((value) =>
          context.typeof(value) === "string" ? context.getString(value) : undefined,
        );
      }
    } catch (error) {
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
