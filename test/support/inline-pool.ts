// Stands in for the pool where a test runs the command in its own process. `start` runs it with real threads.
import { shooterCore } from "../../src/games/shooter/core.ts";
import { playChunk } from "../../src/run/play-chunk.ts";

export class Pool {
  capacity = 1;
  #last = Promise.resolve();

  /** Chunks take turns, and are copied, as they would be on their way to a thread. */
  play(chunk) {
    const played = this.#last.then(() => playChunk(structuredClone(chunk), shooterCore));
    this.#last = played.catch(() => {});
    return played;
  }

  warmUp() {}

  async close() {}
}
