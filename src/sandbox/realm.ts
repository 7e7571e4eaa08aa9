import type { Engine, Pointer } from "./engine.ts";

const STACK_BYTES = 256 * 1024;
const STRICT_SCRIPT = 8;

/** What the code returned, if that is text, or else what it threw. */
export type Completion = { readonly text: string | undefined } | { readonly thrown: unknown };

export interface RealmHost {
  /** Answers the global function `callHost`. */
  call(method: string, first: number, second: number): number | string;
  shouldInterrupt(): boolean;
}

/** One set of globals in an engine. It is never freed, since the whole engine is dropped or restored. */
export class Realm {
  readonly #engine: Engine;
  readonly #context: Pointer;
  readonly #global: Pointer;

  constructor(engine: Engine, host: RealmHost) {
    const { ffi, listeners } = engine;
    const runtime = ffi.QTS_NewRuntime();
    ffi.QTS_RuntimeSetMaxStackSize(runtime, STACK_BYTES);
    const context = ffi.QTS_NewContext(runtime, 0);
    this.#engine = engine;
    this.#context = context;
    this.#global = ffi.QTS_GetGlobalObject(context);
    const listener = {
      onCall: (count: number, values: Pointer) => this.#answer(host, count, values),
      shouldInterrupt: () => host.shouldInterrupt(),
    };
    listeners.set(runtime, listener).set(context, listener);
    ffi.QTS_RuntimeEnableInterruptHandler(runtime);
    this.#set(this.#global, "callHost", ffi.QTS_NewFunction(context, "callHost", 3, false, 1));
  }

  evaluate(code: string, file: string): Completion {
    const { ffi } = this.#engine;
    return this.#complete(
      this.#engine.withText(code, (start, bytes) => ffi.QTS_Eval(this.#context, start, bytes, file, 0, STRICT_SCRIPT)),
    );
  }

  /** Calls a global function. */
  call(name: string, values: readonly (number | string)[]): Completion {
    const { ffi } = this.#engine;
    const key = this.#valueOf(name);
    const callee = ffi.QTS_GetProp(this.#context, this.#global, key);
    const given = values.map((value) => this.#valueOf(value));
    const result = ffi.QTS_Call(
      this.#context,
      callee,
      ffi.QTS_GetUndefined(),
      given.length,
      this.#engine.withPointers(given),
    );
    this.#free(key, callee, ...given);
    return this.#complete(result);
  }

  #answer(host: RealmHost, count: number, values: Pointer): Pointer {
    const { ffi } = this.#engine;
    const numberAt = (place: number): number =>
      place < count ? ffi.QTS_GetFloat64(this.#context, ffi.QTS_ArgvGetJSValueConstPointer(values, place)) : Number.NaN;
    try {
      const method = count > 0 ? this.#textOf(ffi.QTS_ArgvGetJSValueConstPointer(values, 0)) : "";
      return this.#valueOf(host.call(method, numberAt(1), numberAt(2)));
    } catch (fault) {
      // A host's own error may have come through the engine's code, on its way from a call within this one.
      if (fault instanceof RangeError || fault instanceof WebAssembly.RuntimeError) this.#engine.isBroken = true;
      const error = ffi.QTS_NewError(this.#context);
      for (const key of ["name", "message"] as const)
        this.#set(error, key, this.#valueOf(String((fault as Error)?.[key])));
      const thrown = ffi.QTS_Throw(this.#context, error);
      this.#free(error);
      return thrown;
    }
  }

  #complete(result: Pointer): Completion {
    const error = this.#engine.ffi.QTS_ResolveException(this.#context, result);
    const completion = error
      ? { thrown: this.#dump(error) }
      : { text: this.#typeOf(result) === "string" ? this.#textOf(result) : undefined };
    this.#free(result, ...(error ? [error] : []));
    return completion;
  }

  #dump(value: Pointer): unknown {
    const type = this.#typeOf(value);
    if (type === "undefined") return undefined;
    if (type === "string") return this.#textOf(value);
    const json = this.#engine.takeText(this.#engine.ffi.QTS_Dump(this.#context, value), this.#context);
    try {
      return JSON.parse(json);
    } catch {
      return json;
    }
  }

  #typeOf(value: Pointer): string {
    return this.#engine.takeText(this.#engine.ffi.QTS_Typeof(this.#context, value));
  }

  #textOf(value: Pointer): string {
    return this.#engine.takeText(this.#engine.ffi.QTS_GetString(this.#context, value), this.#context);
  }

  #valueOf(value: number | string): Pointer {
    const { ffi } = this.#engine;
    if (typeof value === "number") return ffi.QTS_NewFloat64(this.#context, value);
    return this.#engine.withText(value, (start) => ffi.QTS_NewString(this.#context, start));
  }

  /** It frees the value. */
  #set(object: Pointer, name: string, value: Pointer): void {
    const key = this.#valueOf(name);
    this.#engine.ffi.QTS_SetProp(this.#context, object, key, value);
    this.#free(key, value);
  }

  #free(...values: Pointer[]): void {
    for (const value of values) this.#engine.ffi.QTS_FreeValuePointer(this.#context, value);
  }
}
