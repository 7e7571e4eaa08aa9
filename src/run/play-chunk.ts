import { EpisodeError, GameError } from "../base/errors.ts";
import type { Game } from "../game/contract.ts";
import { hasScripts } from "../game/lineup.ts";
import { playEpisode, type Result } from "../game/play.ts";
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
    // Reading the processor's time takes as long as a short episode does.
    const elapsed = cpuLimitSeconds < Infinity ? startCpuTimer() : undefined;
    try {
      // The sandbox is loaded only if a bot needs it.
      const sandbox = hasScripts(request.lineup) && (await import("../sandbox/play-script.ts"));
      results.push(sandbox ? await sandbox.playScripts(request, cpuLimitSeconds) : playEpisode(request));
    } catch (error) {
      if (!(error instanceof EpisodeError)) throw error;
      return {
        results,
        cpuSeconds,
        stopped: { by: error instanceof GameError ? "game" : "overtime", reason: error.reason },
      };
    }
    cpuSeconds += elapsed?.() ?? 0;
  }
  return { results, cpuSeconds };
}
