import { signaturesOf } from "../analysis/signature.ts";
import { InputError } from "../base/diagnostic.ts";
import { listed } from "../base/wording.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import { faultsOf, printBot, readAnyTree } from "../game/read-bot.ts";
import { isBuiltIn } from "../language/built-in.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { printXml } from "../language/xml/print-xml.ts";
import { descendants, type TreeNode } from "../tree/document.ts";
import { obstacleOf } from "../tree/stand-in.ts";

/** The text of a file that reads back as the same tree. What the format cannot hold exactly is refused. */
export function convertTree(bot: Bot, format: "YAML" | "XML", file = bot.name): { text: string; notes: string[] } {
  const vocabulary = vocabularyOf(bot);
  function refuse(reason: string, node?: TreeNode): never {
    throw new InputError(`this cannot be written as ${format}: ${reason}`, file, node?.at);
  }
  if (bot.script) throw new InputError(`a bot with leaves of its own cannot be written as ${format}.`);
  const nodes = [bot.tree, ...Object.values(bot.subtrees)].flatMap(descendants);
  for (const node of nodes) if (obstacleOf(node, vocabulary)) refuse(obstacleOf(node, vocabulary)!, node);
  if (format === "XML") {
    const { customNodes, text } = printXml(
      bot,
      vocabulary,
      1 / bot.game.ticksPerSecond,
      bot.foreign ? undefined : bot.game.name,
    );
    const note = `BehaviorTree.CPP has no equal of some nodes, so a program that loads this must register its own: ${listed(customNodes)}.`;
    return { text, notes: customNodes.length > 0 ? [note] : [] };
  }
  if (bot.lacksMainTree) refuse("it has several trees, and no main one.");
  const text = printBot(bot);
  // XML can remap a subtree's keys, and tell apart names that differ only in spelling.
  const signatures = (one: Bot): string =>
    [...signaturesOf(expandBot(one), vocabularyOf(one))]
      .flatMap(([{ type }, signature]) => (isBuiltIn(vocabularyOf(one).get(type)) ? [] : signature))
      .join();
  let copy: Bot | undefined;
  const [fault] = faultsOf(
    () => (copy = readAnyTree(bot.game, parseYaml(text, bot.name), bot.foreign && { games: "never" })),
  );
  if (fault)
    refuse(
      `it would not read back, since a name or a port means something else there. The fault would be: ${fault.message}`,
    );
  if (signatures(copy!) !== signatures(bot))
    refuse("its leaves would not keep their names, or the keys that its subtrees remap.");
  return { text, notes: [] };
}
