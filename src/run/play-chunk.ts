import { play, type Request, type Result } from "../game/play.ts";
import { startCpuTimer } from "../sandbox/cpu-time.ts";
import { type Chunk, OvertimeError, type PlayedChunk } from "./executor.ts";

/** What a pool's thread does with a chunk. */
export default async function playChunk({ requests, cpuLimitSeconds = Infinity }: Chunk): Promise<PlayedChunk> {
  const results: Result[] = [];
  let cpuSeconds = 0;
  for (const request of requests) {
    if (cpuSeconds > cpuLimitSeconds) break;
    const elapsed = startCpuTimer();
    try {
      results.push(request.bot.script ? await playInSandbox(request, cpuLimitSeconds) : play(request));
    } catch (error) {
      if (!(error instanceof OvertimeError)) throw error;
      return { results, cpuSeconds, stopped: error.reason };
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
