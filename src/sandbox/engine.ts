// QuickJS, through its C interface. The wrapper that comes with it costs more for each call than most of a bot's leaves do.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import untypedVariant from "@jitl/quickjs-wasmfile-release-sync";

export const MEMORY_MIB = 64;
const PAGES_PER_MIB = 16;
const SCRATCH_BYTES = 1 << 16;
const BLANK_PAGE = Buffer.alloc(1 << 16);

/** An address in the engine's memory. */
export type Pointer = number;

interface Module {
  callbacks: object;
  readonly HEAPU8: Uint8Array;
  UTF8ToString(text: Pointer): string;
  _malloc(bytes: number): Pointer;
  _free(block: Pointer): void;
}

type Ffi = Readonly<Record<`QTS_${Name}`, (...parts: (number | string | boolean)[]) => number>>;
type Name =
  | `New${"Runtime" | "Context" | "Function" | "Error" | "String" | "Float64"}`
  | `Get${"GlobalObject" | "Undefined" | "Prop" | "String" | "Float64"}`
  | `Free${"ValuePointer" | "CString"}`
  | `Runtime${"SetMaxStackSize" | "EnableInterruptHandler"}`
  | "ArgvGetJSValueConstPointer"
  | "SetProp"
  | "Eval"
  | "Call"
  | "ResolveException"
  | "Throw"
  | "Typeof"
  | "Dump";

const variant = untypedVariant as unknown as {
  importFFI(): Promise<new (module: Module) => Ffi>;
  importModuleLoader(): Promise<(options: object) => Promise<Module>>;
};

/** What the code in one of the engine's runtimes calls back. */
export interface Listener {
  onCall(count: number, values: Pointer): Pointer;
  shouldInterrupt(): boolean;
}

let compiled: Promise<WebAssembly.Module> | undefined;

const encoder = new TextEncoder();

export class Engine {
  readonly ffi: Ffi;
  /** By the address of a runtime, and of its context. */
  readonly listeners = new Map<Pointer, Listener>();
  /** Set once it has failed in the middle of its own code, which leaves it in any state. */
  isBroken = false;
  readonly #module: Module;
  readonly #scratch: Pointer;
  readonly #firstSize: number;

  private constructor(module: Module, ffi: Ffi) {
    this.#module = module;
    this.ffi = ffi;
    this.#scratch = module._malloc(SCRATCH_BYTES);
    this.#firstSize = module.HEAPU8.length;
    module.callbacks = {
      callFunction: (_: unknown, context: Pointer, _this: Pointer, count: number, values: Pointer) =>
        this.listeners.get(context)!.onCall(count, values),
      shouldInterrupt: (_: unknown, runtime: Pointer) => Number(this.listeners.get(runtime)!.shouldInterrupt()),
      freeHostRef() {},
    };
  }

  /** Its memory's own maximum is the only limit on it that holds. */
  static async create(this: void): Promise<Engine> {
    compiled ??= readFile(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm")).then(
      (bytes) => WebAssembly.compile(bytes),
    );
    const [code, load, Functions] = await Promise.all([compiled, variant.importModuleLoader(), variant.importFFI()]);
    const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MIB, maximum: MEMORY_MIB * PAGES_PER_MIB });
    const module = await new Promise<Module>((resolve, reject) => {
      function instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object {
        WebAssembly.instantiate(code, imports).then(done, reject);
        return {};
      }
      load({ wasmMemory, instantiateWasm, printErr() {} }).then(resolve, reject);
    });
    return new Engine(module, new Functions(module));
  }

  /** A memory never shrinks, so one that has grown cannot be put back as it was. */
  get canBeRestored(): boolean {
    return !this.isBroken && this.#module.HEAPU8.length === this.#firstSize;
  }

  /** A copy of all of its memory that is in use. The allocator's records are in that, so what lies beyond does not matter. */
  snapshot(): Uint8Array {
    const { HEAPU8 } = this.#module;
    let end = HEAPU8.length;
    while (BLANK_PAGE.equals(HEAPU8.subarray(end - BLANK_PAGE.length, end))) end -= BLANK_PAGE.length;
    return HEAPU8.slice(0, end);
  }

  restore(snapshot: Uint8Array): void {
    this.#module.HEAPU8.set(snapshot);
  }

  /** Gives `use` the text as a C string, which lasts until the next call of this or of `withPointers`. */
  withText(text: string, use: (start: Pointer, bytes: number) => Pointer): Pointer {
    const room = 3 * text.length + 1;
    const start = room <= SCRATCH_BYTES ? this.#scratch : this.#module._malloc(room);
    if (start === 0) throw new RangeError("out of memory");
    const { written } = encoder.encodeInto(text, this.#module.HEAPU8.subarray(start, start + room));
    this.#module.HEAPU8[start + written] = 0;
    const result = use(start, written);
    if (start !== this.#scratch) this.#module._free(start);
    return result;
  }

  /** As a C array, which lasts as long as a text does. */
  withPointers(pointers: readonly Pointer[]): Pointer {
    new Uint32Array(this.#module.HEAPU8.buffer, this.#scratch).set(pointers);
    return this.#scratch;
  }

  /** Reads a C string, and frees it: in its context, if it has one. */
  takeText(start: Pointer, context?: Pointer): string {
    const text = this.#module.UTF8ToString(start);
    if (context === undefined) this.#module._free(start);
    else this.ffi.QTS_FreeCString(context, start);
    return text;
  }
}
