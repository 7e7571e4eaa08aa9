import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { botHash, treeOf } from "../../../src/game/bot.ts";
import { RULES_VERSION } from "../../../src/games/shooter/rules.ts";
import { Episode, levelHash, loadBot, loadLevels } from "../../../src/index.ts";
import { stateHash } from "../../support/state-hash.ts";
import { best, TRIALS } from "../../trials/support.ts";

const EPISODES = [
  ["student", "tutorial", 0],
  ["student", "level-1", 0],
  ["student", "level-1", 1],
  ["champion", "level-1", 2],
  ["brawler", "tutorial", 5],
  ["brawler", "level-1", 3],
  ["champion", "dungeon-7", 0],
  ...["level-2", ...TRIALS.map((trial) => `${trial}-7`)].map((level) => ["best", level, 0]),
];

async function statesOf([botName, levelName, seed]) {
  const [bot, [level]] = [botName === "best" ? best : await loadBot(botName), await loadLevels([levelName])];
  const episode = new Episode(level, seed);
  const controller = episode.controllerFor(treeOf(bot));
  const states = [];
  while (!episode.outcome) {
    episode.step(controller);
    if (episode.outcome || episode.world.tick % 400 === 0) states.push(stateHash(episode.world));
  }
  return [
    `${botName} ${botHash(bot)} on ${levelName} ${levelHash(level)}, seed ${seed}`,
    `${states.join(" ")} ${episode.outcome} ${episode.reward}`,
  ];
}

// A recording is never replaced, even by `npm run generate`: that only adds those of new rules, bots and levels.
test("golden episodes play as recorded; if they do not, the rules changed and RULES_VERSION must rise", async () => {
  const file = new URL(`golden-rules-${RULES_VERSION}.json`, import.meta.url);
  const recorded = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  const played = Object.fromEntries(await Promise.all(EPISODES.map(statesOf)));
  if (process.env.npm_lifecycle_event === "generate") {
    for (const key of Object.keys(played)) recorded[key] ??= played[key];
    writeFileSync(file, `${JSON.stringify(recorded, Object.keys(played), 2)}\n`);
  }
  expect(recorded).toMatchObject(played);
});
