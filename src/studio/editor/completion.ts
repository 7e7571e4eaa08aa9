import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { matchName } from "../../base/wording.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import { isLeaf, type NodeDefinition } from "../../tree/definition.ts";
import type { Option } from "../../tree/option.ts";
import { withoutMarkup } from "../viewer/described.tsx";

const TOP_KEYS = ["name", "description", "params", "tree", "subtrees"];
const CHILD_KEYS = ["child", "children"];

export function complete(context: CompletionContext, bot: Bot): CompletionResult | null {
  const word = context.matchBefore(/\$?\w*/)!;
  if (word.text === "" && !context.explicit) return null;
  return {
    from: word.from,
    options: completionsAfter(context.state.sliceDoc(0, word.from), bot).map(overWholeWord),
    validFor: /^\$?\w*$/,
  };
}

/** It also replaces the rest of a word that the cursor is in, and a colon that it would repeat. */
function overWholeWord(completion: Completion): Completion {
  const text = (completion.apply as string | undefined) ?? completion.label;
  return {
    ...completion,
    apply(view, _completion, from, to) {
      const rest = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
      const tail = (text.endsWith(": ") ? /^\w*(: ?)?/ : /^\w*/).exec(rest)![0];
      view.dispatch(insertCompletionText(view.state, text, from, to + tail.length));
    },
  };
}

/** What may be written next, after this much of a bot's text. */
export function completionsAfter(text: string, bot: Bot): Completion[] {
  const line = text.slice(text.lastIndexOf("\n") + 1);
  if (line === "") return TOP_KEYS.map((key) => keyCompletion(key));
  if (/#|["'][^"']*$/.test(line.replaceAll(/"[^"]*"|'[^']*'/g, ""))) return [];
  const [section = "", ...below] = keysOver(text);
  const inner = matchName(section, ["tree"])
    ? below
    : matchName(section, ["subtrees"]) && below.length > 0 && below.slice(1);
  if (!inner) return [];

  const vocabulary = vocabularyOf(bot);
  const [owner, key = ""] = [vocabulary.find(inner.at(-2) ?? ""), inner.at(-1)];
  const option = matchName(key, Object.keys(owner?.options ?? {}));
  if (option) return valuesOf(owner!.options[option]!, bot);
  if (matchName(key, ["name"])) return [];
  const node = vocabulary.find(key);
  const isItem = /(^\s*-|\[[^\]{}]*)\s*$/.test(line);
  if (!node || isItem) return nodesOf(bot);
  return [...optionsOf(node), ...(isLeaf(node) ? [] : nodesOf(bot))];
}

/** The keys that the end of the text stands under, from the outermost. Text that is being typed is seldom valid, so no parser is used. */
function keysOver(text: string): string[] {
  const open: { key?: string; column: number }[] = [];
  const bracket = (): number => open.findLastIndex(({ key }) => key === undefined);
  const lines = text.split("\n");
  for (const [index, whole] of lines.entries()) {
    const line = whole.replaceAll(/"[^"]*"|'[^']*'|(^|\s)#.*/g, "");
    if (line.trim() === "" && index < lines.length - 1) continue;
    // A list's dashes may stand in the same column as its key.
    const indent = /^[ -]*/.exec(line)![0];
    const column = indent.includes("-") ? indent.indexOf("-") + 1 : indent.length;
    while (bracket() < 0 && (open.at(-1)?.column ?? -1) >= column) open.pop();
    for (const { 0: token, 1: key, index: at } of line.matchAll(/(\w[\w -]*):(?= |$)|[[\]{},]/g)) {
      if (key !== undefined || "[{".includes(token)) open.push({ key, column: at });
      else if (bracket() >= 0) open.length = bracket() + Number(token === ",");
    }
  }
  return open.flatMap(({ key }) => key ?? []);
}

function keyCompletion(name: string, info = ""): Completion {
  return { label: name, apply: `${name}: `, type: "property", info: withoutMarkup(info) || undefined, boost: 9 };
}

function optionsOf(node: NodeDefinition): Completion[] {
  const own = Object.entries(node.options).map(([name, { description }]) => keyCompletion(name, description));
  const childKey = isLeaf(node) ? [] : [CHILD_KEYS[Number(node.kind === "composite")]!];
  return [...own, ...[...childKey, "name"].map((key) => keyCompletion(key))];
}

function valuesOf(option: Option, { params }: Bot): Completion[] {
  const choices = option.type === "text" ? (option.choices ?? []) : option.type === "flag" ? ["true", "false"] : [];
  return [
    ...choices.map((label) => ({ label, type: "constant" })),
    ...Object.keys(params).map((name) => ({ label: `$${name}`, type: "variable", detail: "param" })),
  ];
}

function nodesOf(bot: Bot): Completion[] {
  return [
    ...vocabularyOf(bot).definitions.map((definition) => ({
      label: definition.name,
      apply: isLeaf(definition) ? definition.name : `${definition.name}: `,
      type: isLeaf(definition) ? "function" : "keyword",
      detail: definition.kind,
      info: withoutMarkup(definition.description),
    })),
    ...Object.keys(bot.subtrees).map((name) => ({ label: name, type: "class", detail: "subtree" })),
  ];
}
