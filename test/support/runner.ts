import { shooterCore } from "../../src/games/shooter/core.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { runGame } from "../../src/load/run-game.ts";
import { requestsIn } from "../../src/run/chunk.ts";
import { playChunk } from "../../src/run/play-chunk.ts";
import { Runner } from "../../src/run/runner.ts";

/** Plays in this thread, which saves starting workers. `before` sees each chunk's requests first. */
export function inlineRunner(before) {
  async function play(chunk) {
    before?.(requestsIn(chunk, ({ code }) => (code ? runGame(code) : shooter)));
    return playChunk(chunk, shooterCore);
  }
  return new Runner({ capacity: 1, play, close: async () => {} });
}

export async function playOne(request) {
  return (await inlineRunner().playAll([request]))[0];
}
