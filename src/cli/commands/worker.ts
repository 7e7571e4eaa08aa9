import { plural } from "../../base/wording.ts";
import { Pool } from "../../run/pool.ts";
import { serveQueue } from "../../run/queue/queue-worker.ts";
import { type GameFlags, gameOf } from "../game-flag.ts";
import type { RunnerFlags } from "../with-runner.ts";

export default async function worker(flags: RunnerFlags & GameFlags & { queue: string }): Promise<void> {
  const game = await gameOf(flags);
  const pool = new Pool(flags.workers);
  try {
    const serving = await serveQueue(flags.queue, game, pool, (isUp) =>
      console.error(isUp ? "Redis is back." : "Lost Redis. Waiting for it to come back."),
    );
    console.log(`Playing for ${serving.address} on ${plural(pool.capacity, "thread")}. Press Ctrl-C to stop.`);
    const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    await Promise.race([stopped, serving.failed]).finally(serving.close);
  } finally {
    await pool.close();
  }
}
