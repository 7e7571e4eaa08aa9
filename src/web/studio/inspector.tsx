import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Node } from "yaml";
import { splitId, type TreeEditor } from "../../formats/edit/edit-bot.ts";
import type { Bot } from "../../game/bot.ts";
import { playerVocabulary } from "../../game/player/vocabulary.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { defaultOf, type Option, type OptionValue } from "../../tree/option.ts";

export type Change = (editor: TreeEditor) => Node;

interface Command {
  readonly label: string;
  /** As `Alt+ArrowUp`. */
  readonly keys?: string;
  readonly change: Change | undefined;
}

/** What can be done to the node with this id. */
export function commandsFor(id: string): Command[] {
  const [parentId, index] = splitId(id);
  const hasParent = parentId !== undefined;
  return [
    { label: "Up", keys: "Alt+ArrowUp", change: hasParent ? (editor) => editor.shift(id, -1) : undefined },
    { label: "Down", keys: "Alt+ArrowDown", change: hasParent ? (editor) => editor.shift(id, 1) : undefined },
    {
      label: "Out",
      keys: "Alt+ArrowLeft",
      change: parentId?.includes("/") ? (editor) => editor.move(id, parentId, true) : undefined,
    },
    {
      label: "In",
      keys: "Alt+ArrowRight",
      change: index > 0 ? (editor) => editor.move(id, `${parentId}/${index - 1}`) : undefined,
    },
    { label: "Unwrap", keys: "u", change: (editor) => editor.unwrap(id) },
    { label: "Delete", keys: "Delete", change: hasParent ? (editor) => editor.remove(id) : undefined },
  ];
}

interface InspectorProps {
  readonly bot: Bot;
  readonly node: ExpandedNode;
  readonly onChange: (change: Change) => void;
}

/** The chosen node: its options, and what can be done to it. */
export function Inspector({ bot, node, onChange }: InspectorProps): JSX.Element {
  const [subtreeName, setSubtreeName] = useState("");
  const { id, type } = node;
  const definition = node.subtree ? undefined : playerVocabulary.get(type);
  const [root, ...steps] = id.split("/") as [string, ...string[]];
  const written = steps.reduce(
    (parent, step) => parent.children[Number(step)]!,
    root === "" ? bot.tree : bot.subtrees[root]!,
  );
  const set = (name: string, value: OptionValue | undefined): void =>
    onChange((editor) => editor.setOption(id, name, value));

  function extract(event: Event): void {
    event.preventDefault();
    let name = subtreeName.trim();
    for (let count = 1; name === ""; count++) name = Object.hasOwn(bot.subtrees, `Part${count}`) ? "" : `Part${count}`;
    onChange((editor) => editor.extract(id, name));
    setSubtreeName("");
  }

  return (
    <div class="inspector">
      <h2>
        {type}
        {root !== "" && <span class="quiet"> in {root}</span>}
      </h2>
      <p class="quiet">
        {definition?.description ?? "A use of a subtree. A change inside it is a change to every use."}
      </p>
      <div class="row commands">
        {commandsFor(id).map(({ change, keys, label }) => (
          <button
            disabled={!change || (label === "Unwrap" && written.children.length === 0)}
            title={keys}
            onClick={() => onChange(change!)}
          >
            {label}
          </button>
        ))}
      </div>
      {Object.entries(definition?.options ?? {}).map(([name, option]) => (
        <label title={option.description}>
          {name}
          <OptionField
            key={`${id} ${name}`}
            option={option}
            value={written.options[name]}
            childCount={node.children.length}
            onSet={(value) => set(name, value)}
          />
        </label>
      ))}
      <label>
        label
        <input
          key={id}
          value={written.label ?? ""}
          onChange={({ currentTarget }) => set("name", currentTarget.value || undefined)}
        />
      </label>
      <form onSubmit={extract}>
        <input
          aria-label="The new subtree's name"
          placeholder="Name"
          value={subtreeName}
          onInput={({ currentTarget }) => setSubtreeName(currentTarget.value)}
        />
        <button>Extract subtree</button>
      </form>
    </div>
  );
}

interface OptionFieldProps {
  readonly option: Option;
  readonly value: OptionValue | undefined;
  readonly childCount: number;
  readonly onSet: (value: OptionValue | undefined) => void;
}

function OptionField({ option, value, childCount, onSet }: OptionFieldProps): JSX.Element {
  const isParam = typeof value === "string" && value.startsWith("$");
  if (option.type === "flag" && !isParam)
    return (
      <input
        type="checkbox"
        checked={value === true}
        onChange={({ currentTarget }) => onSet(currentTarget.checked || undefined)}
      />
    );
  const field = {
    value: String(value ?? ""),
    placeholder: String(defaultOf(option, childCount) ?? ""),
    onChange: ({ currentTarget }: Event) => onSet(parseValue(option, (currentTarget as HTMLInputElement).value.trim())),
  };
  if (option.type !== "number" || isParam) return <input {...field} />;
  const max = option.max === "children" ? childCount : option.max;
  return <input {...field} type="number" min={option.min} max={max} step={option.whole ? 1 : 0.05} />;
}

function parseValue({ type }: Option, text: string): OptionValue | undefined {
  if (text === "") return undefined;
  if (text.startsWith("$") || type === "name") return text;
  if (type === "weights") return text.split(/[\s,]+/).map(Number);
  return text === "true" || text === "false" ? text === "true" : Number.isNaN(Number(text)) ? text : Number(text);
}
