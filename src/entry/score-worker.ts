// The entry point of the studio's thread, which plays a bot on every scored seed.
import type { Bot } from "../game/bot.ts";
import type { Level } from "../game/contract.ts";
import { playEpisode } from "../game/play.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { SCORED_SEEDS } from "../studio/editor/settings.ts";
import { gameOfPage, type Payload } from "../studio/payload.ts";

addEventListener("message", ({ data: payload }: MessageEvent<Payload<{ bot: Bot; level: Level }>>) => {
  const { bot, level } = payload.data;
  const request = { bot: { ...bot, game: gameOfPage(payload, shooterCore) }, level };
  postMessage(Array.from({ length: SCORED_SEEDS }, (_, seed) => playEpisode({ ...request, seed }).row));
});
