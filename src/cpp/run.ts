// One run of a program, in which every value is known.
import { type Entry, typeOf, withValue } from "./entry.ts";
import { Interpreter, type State, type Waiting, type Watcher } from "./interpreter.ts";
import type { Setting } from "./live-node.ts";
import { declaredBy, entriesAtLoad, type Instance, isMain, type Program } from "./program.ts";
import { type Constant, constantOf, fits, type Plain, Thrown, type Type } from "./value.ts";

/** Values by key, for some of the numbers from 1 on. */
export type Writes = ReadonlyMap<number, Readonly<Record<string, Plain>>>;

export class Run {
  readonly #program: Program;
  readonly #interpreter: Interpreter;
  readonly #inputs: Writes;
  /** A C++ program gives each key one type. */
  readonly #types = new Map<string, Type>();
  readonly #keys: Set<string>;
  #state: State | undefined;
  #ticks = 0;

  /** `inputs` are what the host writes before each tick. The first is written before the tree is made. */
  constructor(program: Program, setting: Setting, inputs: Writes, watcher: Watcher) {
    const written = [...inputs.values()].flatMap((values) => Object.entries(values));
    this.#program = program;
    this.#interpreter = new Interpreter(program, setting, watcher);
    this.#inputs = inputs;
    this.#keys = new Set([...program.places.values()].filter(isMain).map(({ entry }) => entry));
    for (const [key, value] of written) {
      this.#keys.add(key);
      if (constantOf(value).type === "double") this.#types.set(key, "double");
    }
    for (const instance of program.instances)
      for (const { name, place } of instance.ports.values()) {
        const type = typeOf({ declared: declaredBy(instance, name) });
        if (place && type && type !== "string") this.#types.set(place.entry, type);
      }
  }

  /** Answers what the run waits for, or starts the next tick. */
  next(reply?: unknown): Waiting {
    try {
      if (!this.#state?.stack.length) this.#writeInputs(this.#inputs.get(++this.#ticks) ?? {});
    } catch (error) {
      if (!(error instanceof Thrown)) throw error;
      return { kind: "throw", reason: error.message, isOverValue: true, instance: this.#program.instances[0]! };
    }
    return this.#interpreter.advance(this.#state!, reply);
  }

  /** What a node of the user's writes to its own blackboard. */
  output({ scope }: Instance, values: Readonly<Record<string, Plain>>): void {
    for (const [key, value] of Object.entries(values))
      this.#interpreter.write(this.#state!, scope.placeOf(key).entry, { declared: "theirs", value: constantOf(value) });
  }

  /** The main tree's entries that hold something, in order of their keys. */
  get blackboard(): Record<string, Constant["value"]> {
    const held = [...this.#keys].sort().flatMap((key) => {
      const { value } = this.#interpreter.read(this.#state!, key);
      return value ? [[key, (value as Constant).value] as const] : [];
    });
    return Object.fromEntries(held);
  }

  #writeInputs(values: Readonly<Record<string, Plain>>): void {
    const entries = new Map<string, Entry>();
    for (const [key, plain] of Object.entries(values)) {
      const [given, type] = [constantOf(plain), this.#types.get(key)];
      const value = type && typeof given.value === "number" && fits(type, given.value) ? { ...given, type } : given;
      const entry = this.#state ? this.#interpreter.read(this.#state, key) : {};
      entries.set(key, withValue(this.#program.dialect.version, entry, value));
    }
    if (!this.#state) this.#state = this.#interpreter.first(entriesAtLoad(this.#program, entries));
    else for (const [key, entry] of entries) this.#interpreter.write(this.#state, key, entry);
  }
}
