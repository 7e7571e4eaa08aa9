import { type BotData, botFromData } from "../game/bot.ts";
import { Matchup, type MatchupData, requestFor } from "../game/matchup.ts";
import { playEpisode } from "../game/play.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { SCORED_SEEDS } from "../studio/editor/settings.ts";
import { gameOfPage, type Payload } from "../studio/payload.ts";

// The entry point of the studio's thread, which plays a bot on every scored seed.

addEventListener("message", ({ data: payload }: MessageEvent<Payload<{ bot: BotData; matchup: MatchupData }>>) => {
  const game = gameOfPage(payload, shooterCore);
  const [bot, matchup] = [botFromData(game, payload.data.bot), Matchup.fromData(game, payload.data.matchup)];
  const rounds = Array.from({ length: SCORED_SEEDS }, (_, seed) => matchup.roundsOf(seed)).flat();
  postMessage(rounds.map((round) => playEpisode(requestFor(bot, round)).row));
});
