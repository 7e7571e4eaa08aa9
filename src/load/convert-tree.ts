import { bindingsOf } from "../analysis/bindings.ts";
import { InputError, type Position } from "../base/diagnostic.ts";
import { listed } from "../base/wording.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import { printBot, readAnyTree } from "../game/read-bot.ts";
import { isBuiltIn } from "../language/built-in.ts";
import { declaredLeaf } from "../language/declared-leaves.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { printXml } from "../language/xml/print-xml.ts";
import { isLeaf } from "../tree/definition.ts";
import { descendants } from "../tree/document.ts";
import { obstacleOf } from "../language/obstacle.ts";
import { openXml } from "./xml-tree.ts";

/** The text of a file that reads back as the same tree. What the format cannot hold exactly is refused. */
export async function convertTree(
  given: Bot,
  format: "YAML" | "XML",
  file = given.name,
): Promise<{ text: string; notes: string[] }> {
  const bot = withLeavesDeclared(given);
  const vocabulary = vocabularyOf(bot);
  function refuse(reason: string, place?: { readonly at?: Position }): never {
    throw new InputError(`this cannot be written as ${format}: ${reason}`, file, place?.at);
  }
  if (bot.script) throw new InputError(`a bot with leaves of its own cannot be written as ${format}.`);
  const readings = [bot, ...(bot.foreign?.others ?? [])];
  const nodes = [bot.tree, ...Object.values(bot.subtrees)].flatMap(descendants);
  for (const node of nodes) if (obstacleOf(node, vocabulary)) refuse(obstacleOf(node, vocabulary)!, node);
  const unread = bot.foreign && bot.unread?.find(({ isRefused }) => !isRefused);
  if (unread) refuse(`btlab does not know what ${unread.text} does, and would leave it out.`, unread);
  for (const other of readings.slice(1)) {
    const own = [other.tree, ...Object.values(other.subtrees)].flatMap(descendants);
    const differs =
      own.some((node) => obstacleOf(node, vocabularyOf(other))) || identitiesIn(other) !== identitiesIn(bot);
    if (differs) refuse("versions 3 and 4 read it differently. Say which it is for with --dialect.");
  }
  if (format === "YAML" && bot.lacksMainTree) refuse("it has several trees, and no main one.");

  const { customNodes, text } =
    format === "XML"
      ? printXml(bot, vocabulary, 1 / bot.game.ticksPerSecond, bot.foreign ? undefined : bot.game.name)
      : { customNodes: [], text: printBot(bot) };
  const copy = await readBack(bot, format, text).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    const cause = "it would not read back, since a name or a port means something else there.";
    return refuse(`${cause} The fault would be: ${error.diagnostics[0]!.message}`);
  });
  // XML can remap a subtree's keys, and tell apart names that differ only in spelling.
  const [original, copied] = [ownLeavesOf(bot), ownLeavesOf(copy)];
  const changed = original.find(({ identity }, index) => identity !== copied[index]?.identity);
  if (changed)
    refuse(
      `its leaves would not keep their names, or the keys that its subtrees remap. This one is ${changed.identity}.`,
      changed,
    );
  const note = `BehaviorTree.CPP has no equal of some nodes, so a program that loads this must register its own: ${listed(customNodes)}.`;
  return { text, notes: customNodes.length > 0 ? [note] : [] };
}

/** A file can only name the leaves that a module defines. */
function withLeavesDeclared(bot: Bot): Bot {
  const { foreign, role } = bot;
  if (!foreign) return bot;
  const own = foreign.vocabulary.definitions.filter(
    (one) => isLeaf(one) && !one.takesAnyOptions && !isBuiltIn(one) && role.vocabulary.find(one.name) !== one,
  );
  if (own.length === 0) return bot;
  const vocabulary = foreign.vocabulary.with(own.map(({ kind, name }) => declaredLeaf(name, kind as "action")));
  return { ...bot, foreign: { ...foreign, vocabulary } };
}

async function readBack({ foreign, name, role }: Bot, format: "YAML" | "XML", text: string): Promise<Bot> {
  const leaves = foreign && "never";
  if (format === "YAML") return readAnyTree(role, parseYaml(text, name), { leaves });
  return (await openXml(role, name, text, undefined, leaves)).bot;
}

function ownLeavesOf(bot: Bot): { identity: string; at?: Position }[] {
  const bindings = bindingsOf(expandBot(bot), vocabularyOf(bot));
  return Array.from(bindings, ([{ at }, { identity }]) => ({ identity, at }));
}

function identitiesIn(bot: Bot): string {
  return ownLeavesOf(bot)
    .map(({ identity }) => identity)
    .join();
}
