import { nameKey } from "../base/name-key.ts";
import type { Agent } from "./agent.ts";
import { composites } from "./composites.ts";
import { decorators } from "./decorators.ts";
import type { NodeDefinition } from "./definition.ts";
import { leaves } from "./leaves.ts";

/** The nodes that one kind of agent's trees may use. */
export class Vocabulary<Host extends Agent = Agent> {
  readonly definitions: readonly NodeDefinition<Host>[];
  /** Blackboard keys that belong to the host, which a tree may read but not write. */
  readonly hostKeys: readonly string[];
  readonly #byName = new Map<string, NodeDefinition<Host>>();

  /** A later definition shadows an earlier one of the same name. */
  constructor(definitions: readonly NodeDefinition<Host>[], hostKeys: readonly string[]) {
    const byKey = new Map(definitions.map((definition) => [nameKey(definition.name), definition]));
    this.definitions = [...byKey.values()];
    this.hostKeys = hostKeys;
    for (const definition of this.definitions) this.#byName.set(definition.name, definition);
  }

  /** By any spelling of its name. */
  find(name: string): NodeDefinition<Host> | undefined {
    const key = nameKey(name);
    return this.#byName.get(name) ?? this.definitions.find((definition) => nameKey(definition.name) === key);
  }

  /** By its declared name, as loaded trees hold it. */
  get(name: string): NodeDefinition<Host> {
    const definition = this.#byName.get(name);
    if (!definition) throw new Error(`There is no node called ${name}.`);
    return definition;
  }

  with<Wider extends Host>(
    definitions: readonly NodeDefinition<Wider>[],
    hostKeys: readonly string[] = this.hostKeys,
  ): Vocabulary<Wider> {
    return new Vocabulary<Wider>([...this.definitions, ...definitions], hostKeys);
  }
}

export const coreVocabulary = new Vocabulary([...composites, ...decorators, ...leaves], []);
