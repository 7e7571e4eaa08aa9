import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nodeAt } from "../../analysis/edit.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { parseId, splitId } from "../../tree/node-id.ts";
import { defaultOf, type Option, type OptionValue } from "../../tree/option.ts";
import type { Change, TreeEdits } from "./use-tree-edits.ts";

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

type Parse = (text: string) => OptionValue | undefined;

interface InspectorProps {
  readonly bot: Bot;
  readonly node: ExpandedNode;
  readonly edits: TreeEdits;
}

/** The chosen node: its options, and what can be done to it. */
export function Inspector({ bot, node, edits }: InspectorProps): JSX.Element {
  const [subtreeName, setSubtreeName] = useState("");
  const { id, type } = node;
  const definition = node.subtree ? undefined : vocabularyOf(bot).get(type);
  const root = parseId(id).subtree;
  const written = nodeAt(bot, id);

  function textField(name: string, value: OptionValue | undefined, parse: Parse, placeholder = ""): JSX.Element {
    const field = `${id} ${name}`;
    return (
      <input
        key={field}
        class="option"
        value={edits.typing?.field === field ? edits.typing.text : String(value ?? "")}
        placeholder={placeholder}
        onInput={({ currentTarget: { value: text } }) =>
          edits.type({ field, text, change: (editor) => editor.setOption(id, name, parse(text)) })
        }
        onKeyDown={({ key }) => key === "Enter" && edits.endTyping()}
        onBlur={edits.endTyping}
      />
    );
  }

  function optionField(name: string, option: Option): JSX.Element {
    const value = written.options[name];
    if (option.type !== "flag" || typeof value === "string")
      return textField(
        name,
        value,
        (text) => parseValue(option, text.trim()),
        String(defaultOf(option, node.children.length) ?? ""),
      );
    return (
      <input
        class="option"
        type="checkbox"
        checked={value === true}
        onChange={({ currentTarget }) => {
          const { checked } = currentTarget;
          if (!edits.apply((editor) => editor.setOption(id, name, checked || undefined)))
            currentTarget.checked = !checked;
        }}
      />
    );
  }

  function extract(event: Event): void {
    event.preventDefault();
    let name = subtreeName.trim();
    for (let count = 1; name === ""; count++) name = Object.hasOwn(bot.subtrees, `Part${count}`) ? "" : `Part${count}`;
    if (edits.apply((editor) => editor.extract(id, name))) setSubtreeName("");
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
            onClick={() => edits.apply(change!)}
          >
            {label}
          </button>
        ))}
      </div>
      {Object.entries(definition?.options ?? {}).map(([name, option]) => (
        <label title={option.description}>
          {name}
          {optionField(name, option)}
        </label>
      ))}
      <label>
        label
        {textField("name", written.label, (text) => text || undefined)}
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

function parseValue({ type }: Option, text: string): OptionValue | undefined {
  if (text === "") return undefined;
  if (text.startsWith("$") || type === "name" || type === "text") return text;
  if (type === "weights") return text.split(/[\s,]+/).map(Number);
  return text === "true" || text === "false" ? text === "true" : Number.isNaN(Number(text)) ? text : Number(text);
}
