import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nodeAt } from "../../analysis/edit.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { parseId } from "../../tree/node-id.ts";
import { defaultOf, type Option, type OptionValue } from "../../tree/option.ts";
import { Described, withoutMarkup } from "../viewer/described.tsx";
import { focusTree } from "../viewer/tree-view.tsx";
import { commandsFor } from "./commands.ts";
import type { TreeEdits } from "./use-tree-edits.ts";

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
  /** The subtree that it is a use of, or else the one that it is in. */
  const named = node.subtree ? type : root;

  function textField(name: string, value: OptionValue | undefined, parse: Parse, placeholder = ""): JSX.Element {
    const field = `${id} ${name}`;
    const text = edits.typing?.field === field ? edits.typing.text : String(value ?? "");
    const enter = (typed: string): void =>
      edits.type({ field, text: typed, change: (editor) => editor.setOption(id, name, parse(typed)) });
    function onKeyDown(event: KeyboardEvent): void {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      const next = step && stepped(definition?.options[name], text || placeholder, step);
      if (event.key === "Escape") return edits.type(undefined);
      if (!next && event.key !== "Enter") return;
      if (next) enter(next);
      if (edits.endTyping() && !next) focusTree();
      event.preventDefault();
    }
    return (
      <input
        key={field}
        class="option"
        value={text}
        placeholder={placeholder}
        onInput={({ currentTarget }) => enter(currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={edits.endTyping}
      />
    );
  }

  function optionField(name: string, option: Option): JSX.Element {
    const value = written.options[name];
    const fallback = defaultOf(option, node.children.length);
    if (option.type !== "flag" || typeof value === "string")
      return textField(name, value, (text) => parseValue(option, text.trim()), String(fallback ?? ""));
    return (
      <input
        class="option"
        type="checkbox"
        checked={(value ?? fallback) === true}
        onChange={({ currentTarget }) => {
          const { checked } = currentTarget;
          if (!edits.apply((editor) => editor.setOption(id, name, checked === fallback ? undefined : checked)))
            currentTarget.checked = !checked;
          focusTree();
        }}
      />
    );
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (node.subtree) rename();
    else extract();
  }

  function extract(): void {
    let name = subtreeName.trim();
    for (let count = 1; name === ""; count++) name = Object.hasOwn(bot.subtrees, `Part${count}`) ? "" : `Part${count}`;
    if (edits.run((editor) => editor.extract(id, name))) setSubtreeName("");
  }

  function rename(): void {
    if (edits.run((editor) => editor.renameSubtree(id, named, subtreeName.trim()))) setSubtreeName("");
  }

  return (
    <div class="inspector">
      <h2>
        {type}
        {root !== "" && <span class="quiet"> in {root}</span>}
      </h2>
      <p class="quiet">
        <Described
          text={definition?.description ?? "A use of a subtree. A change inside it is a change to every use."}
        />
      </p>
      <div class="row commands">
        {commandsFor(bot, id).map(({ change, keys, label }) => (
          <button disabled={!change} title={keys[0]} onClick={() => change && edits.run(change)}>
            {label}
          </button>
        ))}
      </div>
      {Object.entries(definition?.options ?? {}).map(([name, option]) => (
        <label title={withoutMarkup(option.description)}>
          {name}
          {optionField(name, option)}
        </label>
      ))}
      <label>
        label
        {textField("name", written.label, (text) => text || undefined)}
      </label>
      <form onSubmit={submit}>
        <input
          aria-label="The new subtree's name"
          placeholder="Name"
          value={subtreeName}
          onInput={({ currentTarget }) => setSubtreeName(currentTarget.value)}
        />
        {!node.subtree && <button>Extract subtree</button>}
        {named && (
          <button
            type={node.subtree ? "submit" : "button"}
            disabled={!subtreeName.trim()}
            title={`Give ${named} this name`}
            onClick={rename}
          >
            Rename
          </button>
        )}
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

/** A number one step up or down, within its range. A step is 1, or 0.1 for a fraction and below 1. */
function stepped(option: Option | undefined, text: string, direction: number): string | undefined {
  const value = Number(text);
  if (option?.type !== "number" || Number.isNaN(value)) return undefined;
  const step = !option.whole && Math.abs(value + direction / 1000) < 1 ? 0.1 : 1;
  const next = Number((value + direction * step).toPrecision(12));
  return String(Math.max(option.min, Math.min(Number(option.max) || Infinity, next)));
}
