import { play, type Request, type Result } from "../game/play.ts";

/** What a pool's thread does with a chunk. */
export default function playChunk(requests: readonly Request[]): Result[] {
  return requests.map((request) => play(request));
}
