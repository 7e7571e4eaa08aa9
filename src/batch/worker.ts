import { play, type Request, type Result } from "../game/play.ts";

/** What a pool's thread does with a chunk. The sandbox is loaded only if a bot needs it. */
export default async function playChunk(requests: readonly Request[]): Promise<Result[]> {
  const results: Result[] = [];
  for (const request of requests) {
    results.push(request.bot.script ? await (await import("./scripts.ts")).playWithScript(request) : play(request));
  }
  return results;
}
