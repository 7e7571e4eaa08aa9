import { idKey, nameKey } from "../base/name-key.ts";

export type Value = boolean | number | string;

/** A key that belongs to the host. A tree may read it, but not write it. */
export interface Field<Context = never> {
  readonly read: (context: Context) => Value;
  /** All that it can hold, if that is a short list. */
  readonly values?: readonly Value[];
}

/** An agent's memory. Its keys match whatever their letter case, spaces, hyphens and underscores, but numbers in them stay apart. */
export class Blackboard {
  /** @internal By `idKey`. Most agents write nothing, so it is made when first needed. */
  written: Map<string, Value> | undefined;
  /** @internal What a save from 0.2.0 held, by `nameKey`, which is all that it kept of a key. */
  merged: ReadonlyMap<string, Value> | undefined;
  readonly #fields: ReadonlyMap<string, Field>;
  readonly #context: unknown;

  /** @internal */
  constructor(fields: ReadonlyMap<string, Field>, context: unknown) {
    this.#fields = fields;
    this.#context = context;
  }

  /** A key that was never written holds `false`. */
  get(key: string): Value {
    return this.getByKey(idKey(key));
  }

  set(key: string, value: Value): void {
    this.setByKey(idKey(key), value);
  }

  entries(): [string, Value][] {
    return [...this.#fields.keys(), ...(this.written?.keys() ?? [])].map((key) => [key, this.getByKey(key)]);
  }

  /** @internal An option's name is an `idKey` already. */
  getByKey(key: string): Value {
    return (
      this.#fields.get(key)?.read(this.#context as never) ??
      this.written?.get(key) ??
      this.merged?.get(nameKey(key)) ??
      false
    );
  }

  /** @internal */
  setByKey(key: string, value: Value): void {
    (this.written ??= new Map()).set(key, value);
  }
}

/** Text is compared as names are. */
export function isSameValue(first: Value, second: Value): boolean {
  return (
    first === second || (typeof first === "string" && typeof second === "string" && idKey(first) === idKey(second))
  );
}
