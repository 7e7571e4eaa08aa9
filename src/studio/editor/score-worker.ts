// The entry point of the thread that plays a bot on every scored seed.
import { play, type Request } from "../../game/play.ts";
import { SCORED_SEEDS } from "./settings.ts";

addEventListener("message", ({ data }: MessageEvent<Pick<Request, "bot" | "level">>) => {
  postMessage(Array.from({ length: SCORED_SEEDS }, (_, seed) => play({ ...data, seed }).row));
});
