import { best, FRESH_SEED, smallBots, TRIALS, without } from "../trials/support.ts";
import { btlab, built, FOLDER, report } from "./support.ts";

const SEEDS = 200;

/** The claims that docs/trials.md makes, on seeds that played no part in tuning. */
export default async function trials() {
  const { loadBots, loadLevels, Pool, profile, Runner, everyEpisode } = await built("index");
  const runner = new Runner(new Pool());
  const play = async (bots, count, levels) =>
    (await profile(bots, { runner, levels, seeds: { first: FRESH_SEED, count }, out: `${FOLDER}/profile` })).bots;
  const rates = ({ tiers }) => tiers.map(({ winRate }) => (winRate * 100).toFixed(0).padStart(4)).join("");

  const [own] = await play([best], SEEDS);
  for (const [index, trial] of TRIALS.entries()) {
    const [lessened] = await play([without(trial)], SEEDS / 4, [trial]);
    report(`${trial}: ${own.skills[index].score.toFixed(1)}, and by tier`, rates(own.skills[index]));
    report("  without its subtree", rates(lessened.skills[0]));
  }
  const others = [...(await loadBots(["student", "champion", "evolved"])), ...smallBots];
  for (const { bot, overall, skills } of [own, ...(await play(others, SEEDS / 4))]) {
    const scores = skills.map(({ score }) => score.toFixed(0).padStart(4)).join("");
    report(`${bot.name}: ${overall.score.toFixed(1)} overall`, scores);
  }

  const levelTwo = await loadLevels(["level-2"]);
  for (const bot of [best, ...others]) {
    const endings = {};
    for await (const { row } of runner.play(
      everyEpisode([bot], levelTwo, { first: FRESH_SEED, count: bot === best ? 1000 : 100 }),
    )) {
      const where = row.win ? "wins" : / in (.*?) at /.exec(row.detail)[1];
      endings[where] = (endings[where] ?? 0) + 1;
    }
    report(`${bot.name} on level 2`, JSON.stringify(endings));
  }
  await runner.close();
  for (const bot of ["champion", "sidestepper"])
    report(`btlab profile ${bot}`, `${btlab("profile", bot).seconds.toFixed(1)} s`);
}
