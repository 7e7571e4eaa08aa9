import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import { coreVocabulary } from "../../tree/core.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { Described } from "../viewer/described.tsx";

const GROUPS = {
  condition: "Conditions",
  action: "Actions",
  subtree: "Your subtrees",
  composite: "Composites, which wrap the chosen node",
  decorator: "Decorators, which wrap the chosen node",
};

/** Every node that can be added, with its description. */
export function Palette({ bot, onAdd }: { readonly bot: Bot; readonly onAdd: (type: string) => boolean }): JSX.Element {
  const [filter, setFilter] = useState("");
  const subtrees = Object.keys(bot.subtrees).map((name) => ({ name, kind: "subtree", description: "" }));
  // The game's own leaves are the ones most often wanted.
  const isCore = (definition: NodeDefinition): number => Number(coreVocabulary.definitions.includes(definition));
  const entries = [...vocabularyOf(bot).definitions.toSorted((a, b) => isCore(a) - isCore(b)), ...subtrees];
  const wanted = filter.trim().toLowerCase();
  const matching = entries.filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(wanted));
  const best =
    matching.find(({ name }) => name.toLowerCase() === wanted) ??
    matching.find(({ name }) => name.toLowerCase().includes(wanted)) ??
    matching[0];
  return (
    <div class="palette">
      <input
        type="search"
        aria-label="Find a node to add"
        placeholder="Find a node to add (A)"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && filter && best && onAdd(best.name) && setFilter("")}
      />
      <div class="entries">
        {Object.entries(GROUPS).map(([kind, title]) => {
          const own = matching.filter((entry) => entry.kind === kind);
          return [
            own.length > 0 && <h3>{title}</h3>,
            own.map(({ name, description }) => (
              <div class={filter && name === best?.name ? "entry best" : "entry"} onClick={() => onAdd(name)}>
                <button aria-label={`Add ${name}`}>{name}</button>{" "}
                <span class="quiet">
                  <Described text={description} />
                </span>
              </div>
            )),
          ];
        })}
      </div>
    </div>
  );
}
