// The entry point of the studio's thread, which plays a bot on every scored seed.
import type { Bot } from "../game/bot.ts";
import type { GameCode, Level } from "../game/contract.ts";
import { playEpisode } from "../game/play.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { SCORED_SEEDS } from "../studio/editor/settings.ts";
import { gameOfPage } from "../studio/payload.ts";

addEventListener(
  "message",
  ({ data: { bot, gameCode, level } }: MessageEvent<{ bot: Bot; gameCode?: GameCode; level: Level }>) => {
    const request = { bot: { ...bot, game: gameOfPage(gameCode, shooterCore) }, level };
    postMessage(Array.from({ length: SCORED_SEEDS }, (_, seed) => playEpisode({ ...request, seed }).row));
  },
);
