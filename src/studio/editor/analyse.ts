import { type Diagnostic, InputError } from "../../base/diagnostic.ts";
import { type Bot, expandBot, lintBot } from "../../game/bot.ts";
import type { Matchup } from "../../game/matchup.ts";
import { readBot } from "../../game/read-bot.ts";
import type { Role } from "../../game/role.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { descendants, plainNode, subtreeUse } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";

export interface Analysis {
  /** Missing while the text has errors. */
  readonly bot?: Bot;
  readonly diagnostics: readonly Diagnostic[];
}

export function analyse(role: Role, text: string, fileName: string, matchups: readonly Matchup[]): Analysis {
  try {
    const source = parseYaml(text, fileName);
    const bot = readBot(role, source);
    lintBot(source, bot, matchups);
    return { bot, diagnostics: source.diagnostics };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { diagnostics: error.diagnostics };
  }
}

/** The bot's tree, and then each subtree that it does not use, so that those can be edited too. */
export function rootsOf(bot: Bot): ExpandedNode[] {
  const main = expandBot(bot);
  const used = new Set(
    descendants(main)
      .filter(({ subtree }) => subtree)
      .map(({ type }) => type),
  );
  const uses = Object.keys(bot.subtrees)
    .filter((name) => !used.has(name))
    .map(subtreeUse);
  // Expanding them after the main tree numbers them past its nodes, so they take none of its statuses.
  const all = expandBot({ ...bot, tree: plainNode("parallel", bot.tree, ...uses) });
  return [main, ...all.children.slice(1).map((use) => ({ ...use, id: `${use.type}/unused` }))];
}
