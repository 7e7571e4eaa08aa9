import { dirname } from "node:path";
import { inlined } from "../analysis/edit.ts";
import { InputError } from "../base/diagnostic.ts";
import { listSome, quote } from "../base/wording.ts";
import { builtInFiles, loadEach } from "../files/references.ts";
import { expandBot } from "../game/bot.ts";
import { ENEMY, enemySideOf, partsOf, playerSideOf } from "../game/enemy-side.ts";
import { valueUnder } from "../language/source.ts";
import { botsOf, loadBot } from "../load/load-bots.ts";
import { builtInName } from "../load/load-levels.ts";
import { descendants } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { practiceLevelsOf, type Rubric } from "./rubric/rubric.ts";
import { asFault } from "./specs.ts";

// A handout's level files hold their enemies' trees, and one of those may be the assignment's answer.

interface HandedOutTree {
  readonly level: string;
  readonly enemy: string;
  readonly root: ExpandedNode;
}

/** Refuses a handout in which an enemy has the model solution's tree. Returns a note of the instructor's other trees in it. */
export async function checkHandedOutTrees(rubric: Rubric): Promise<string[]> {
  const trees = await ownTreesIn(rubric);
  const models = new Set((await modelsOf(rubric)).map(shapeOf));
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
  const game = playerSideOf(rubric.game);
  const { levels, place } = partsOf(rubric.game, practiceLevelsOf(rubric));
  const trees = [...new Set(levels)]
    .filter((level) => !builtInName(level))
    .flatMap((level) =>
      (game.enemies?.placesIn(level) ?? [])
        .filter((enemy) => enemy !== place)
        .map((enemy) => ({ level: level.name, enemy, root: game.enemies!.treeAt({ level, place: enemy }) })),
    );
  if (trees.length === 0) return [];
  const side = enemySideOf(game);
  const builtIn = await loadEach(builtInFiles(botsOf(side)), (file) => loadBot(side, file));
  const known = new Set([...builtIn, rubric.starter.bot].map((bot) => shapeOf(expandBot(bot))));
  return trees.filter(({ root }) => !known.has(shapeOf(root)));
}

/** What the levels have in the students' place, and the trees that the instructor's specs name. */
async function modelsOf({ criteria, game }: Rubric): Promise<ExpandedNode[]> {
  const models = criteria.flatMap(({ episodes }) => episodes?.replaced ?? []);
  for (const spec of game.playerSide ? criteria.flatMap(({ cases }) => cases ?? []) : []) {
    const named = [spec.data, ...[valueUnder(spec.data, "cases")].flat()].map((part) => valueUnder(part, ENEMY));
    for (const reference of new Set(named.filter((one) => typeof one === "string"))) {
      const model = await loadBot(game, reference, dirname(spec.file)).catch(asFault);
      if (typeof model !== "string") models.push(expandBot(model));
    }
  }
  return models;
}

/** Other figures in the same nodes hide nothing. */
function shapeOf(root: ExpandedNode): string {
  return String(descendants(inlined(root)).map(({ children, type }) => `${type} ${children.length}`));
}
