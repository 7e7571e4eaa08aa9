import { EpisodeError, GameError } from "../base/errors.ts";
import type { Game } from "../game/contract.ts";
import { playersPartOf } from "../game/enemy-side.ts";
import { playEpisode, type Request, type Result } from "../game/play.ts";
import { runGame } from "../load/run-game.ts";
import { startCpuTimer } from "../sandbox/cpu-time.ts";
import { type Chunk, requestsIn } from "./chunk.ts";
import type { PlayedChunk } from "./executor.ts";

/** What a pool's thread does with a chunk. */
export async function playChunk(chunk: Chunk, builtIn: Game): Promise<PlayedChunk> {
  const { cpuLimitSeconds = Infinity } = chunk;
  const requests = requestsIn(chunk, ({ name, code }) => {
    if (!code && name !== builtIn.name)
      throw new Error(`another thread cannot run ${name} unless it comes from loadGame.`);
    return code ? runGame(code) : builtIn;
  });
  const results: Result[] = [];
  let cpuSeconds = 0;
  for (const request of requests) {
    if (cpuSeconds > cpuLimitSeconds) break;
    const elapsed = startCpuTimer();
    try {
      results.push(
        playersPartOf(request).bot.script ? await playInSandbox(request, cpuLimitSeconds) : playEpisode(request),
      );
    } catch (error) {
      if (!(error instanceof EpisodeError)) throw error;
      return {
        results,
        cpuSeconds,
        stopped: { by: error instanceof GameError ? "game" : "overtime", reason: error.reason },
      };
    }
    cpuSeconds += elapsed();
  }
  return { results, cpuSeconds };
}

/** The sandbox is loaded only if a bot needs it. */
async function playInSandbox(request: Request, cpuLimitSeconds: number): Promise<Result> {
  const [{ withBackstop }, { playScript }] = await Promise.all([
    import("../sandbox/backstop.ts"),
    import("../sandbox/play-script.ts"),
  ]);
  return withBackstop((engine) => playScript(request, engine), cpuLimitSeconds);
}
