import { idKey, nameKey } from "../base/name-key.ts";
import type { Field } from "./blackboard.ts";
import type { NodeDefinition } from "./definition.ts";

/** The nodes that one kind of agent's trees may use. */
export class Vocabulary {
  readonly definitions: readonly NodeDefinition[];
  /** The host's keys on the blackboard, by `idKey`. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly #byName: ReadonlyMap<string, NodeDefinition>;
  readonly #byKey: ReadonlyMap<string, NodeDefinition>;

  /** A later definition hides an earlier one of the same name. One that is only spelt alike can still be had by `get`. */
  constructor(definitions: readonly NodeDefinition[], fields: Iterable<readonly [string, Field]> = []) {
    this.#byKey = new Map(definitions.map((definition) => [nameKey(definition.name), definition]));
    this.definitions = [...this.#byKey.values()].filter(({ unlisted }) => !unlisted);
    this.#byName = new Map(definitions.map((definition) => [definition.name, definition]));
    this.fields = new Map(Array.from(fields, ([key, field]) => [idKey(key), field]));
  }

  /** By any spelling of its name. */
  find(name: string): NodeDefinition | undefined {
    return this.#byKey.get(nameKey(name));
  }

  /** By its declared name, as loaded trees hold it. */
  get(name: string): NodeDefinition {
    const definition = this.#byName.get(name);
    if (!definition) throw new Error(`There is no node called ${name}.`);
    return definition;
  }

  /** With those that are unlisted or hidden, which come first so that they stay hidden. */
  get all(): NodeDefinition[] {
    const listed = new Set(this.definitions);
    return [...[...this.#byName.values()].filter((one) => !listed.has(one)), ...listed];
  }

  with(definitions: readonly NodeDefinition[], fields: Readonly<Record<string, Field>> = {}): Vocabulary {
    return new Vocabulary([...this.all, ...definitions], [...this.fields, ...Object.entries(fields)]);
  }
}
