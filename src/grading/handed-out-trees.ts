import { inlined } from "../analysis/edit.ts";
import { InputError } from "../base/diagnostic.ts";
import { listSome, quote } from "../base/wording.ts";
import { loadEach } from "../files/references.ts";
import { expandBot } from "../game/bot.ts";
import { roleOf } from "../game/role.ts";
import { builtInNamesOf, loadBots } from "../load/load-bots.ts";
import { builtInName } from "../load/load-levels.ts";
import { descendants } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { practiceMatchupsOf, type Rubric } from "./rubric/rubric.ts";

// A handout's level files hold their enemies' trees, and one of those may be the assignment's answer.

interface HandedOutTree {
  readonly level: string;
  readonly enemy: string;
  readonly root: ExpandedNode;
}

/** Refuses a handout in which an enemy has the model solution's tree. Returns a note of the instructor's other trees in it. */
export async function checkHandedOutTrees(rubric: Rubric): Promise<string[]> {
  const trees = await ownTreesIn(rubric);
  const models = new Set(
    (await loadEach(rubric.criteria, (criterion) => criterion.models?.() ?? [])).flat().map(shapeOf),
  );
  const leak = trees.find(({ root }) => models.has(shapeOf(root)));
  if (leak)
    throw new InputError(
      `in ${leak.level}, ${quote(leak.enemy)} has the model solution's tree, which students could read. Give it another tree, or put that level under hiddenLevels.`,
    );
  const names = trees.map(({ enemy, level }) => `${enemy} in ${level}`);
  return names.length > 0 ? [`Students can read your own trees for ${listSome(names, 10)}.`] : [];
}

/** Those that are neither built in nor the starter's. */
async function ownTreesIn(rubric: Rubric): Promise<HandedOutTree[]> {
  const { game } = rubric.role;
  const { npcs } = game;
  const all = practiceMatchupsOf(rubric).flatMap(({ level, seats }) =>
    (builtInName(level) ? [] : (npcs?.seatsIn(level) ?? []))
      .filter((seat) => !seats.includes(seat))
      .map((seat) => ({ level: level.name, enemy: seat, root: npcs!.treeIn(level, seat) })),
  );
  const trees = [...new Map(all.map((one) => [`${one.enemy} ${one.level}`, one])).values()];
  if (trees.length === 0) return [];
  const role = roleOf(game, npcs!.role);
  const builtIn = await loadBots(role, builtInNamesOf(role));
  const known = new Set([...builtIn, rubric.starter.bot].map((bot) => shapeOf(expandBot(bot))));
  return trees.filter(({ root }) => !known.has(shapeOf(root)));
}

/** Other figures in the same nodes hide nothing. */
function shapeOf(root: ExpandedNode): string {
  return String(descendants(inlined(root)).map(({ children, type }) => `${type} ${children.length}`));
}
