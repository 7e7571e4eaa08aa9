import { randomUUID } from "node:crypto";
import { InputError } from "../../base/diagnostic.ts";
import type { Game } from "../../game/contract.ts";
import { withGame } from "../chunk.ts";
import type { Executor } from "../executor.ts";
import { cannotUse, connect, HEARTBEAT_MS, type Job, queueNameOf, type Reply, signIn, signOut } from "./protocol.ts";

/** A dead worker's chunk goes to another after about this long. */
const LOCK_MS = 5000;
/** Replies to a run that has died are dropped after this long. */
const REPLY_SECONDS = 600;

export interface QueueWorker {
  readonly address: string;
  /** Rejects if Redis forbids a command that the worker cannot do without. */
  readonly failed: Promise<never>;
  /** Finishes the chunks that it holds, if Redis is there to take them. */
  close(): Promise<void>;
}

/** Plays one game's chunks on an executor of this machine's. */
export async function serveQueue(
  url: string,
  game: Game,
  executor: Executor,
  onConnection: (isUp: boolean) => void,
): Promise<QueueWorker> {
  const { address, bullmq, redis } = await connect(url);
  async function play({ id, data }: { id?: string; data: Job }): Promise<void> {
    const code = game.code && { ...game.code, loadId: data.loadId };
    const outcome = await executor.play(withGame(data, { name: game.name, code })).then(
      (played) => ({ played }),
      ({ message }: Error) => ({ error: message }),
    );
    const reply: Reply = { jobId: id!, ...outcome };
    await redis.multi().rpush(data.replyTo, JSON.stringify(reply)).expire(data.replyTo, REPLY_SECONDS).exec();
  }
  // One chunk more than there are threads keeps them busy while a reply is on the wire.
  const worker = new bullmq.Worker<Job>(queueNameOf(game), play, {
    connection: redis,
    concurrency: executor.capacity + 1,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 2,
    drainDelay: 1,
    runRetryDelay: 1000,
  });
  // Any other error may pass, as when Redis restarts.
  const failed = new Promise<never>((_, reject) =>
    worker.on("error", ({ message }) => {
      if (/NOPERM|no permissions|can't run this command|unknown command/.test(message))
        reject(new InputError(cannotUse(address, message)));
    }),
  );
  failed.catch(() => {});

  const member = { id: randomUUID(), queue: queueNameOf(game), threads: executor.capacity };
  // A refusal is for the run to report. The worker tries again at each heartbeat.
  await signIn(redis, member).catch(() => {});
  let wasUp = true;
  const timer = setInterval(() => {
    const isUp = redis.status === "ready";
    if (isUp !== wasUp) onConnection((wasUp = isUp));
    if (isUp) signIn(redis, member).catch(() => {});
  }, HEARTBEAT_MS);

  async function close(): Promise<void> {
    clearInterval(timer);
    const isUp = redis.status === "ready";
    if (isUp) await signOut(redis, member).catch(() => {});
    await worker.close(!isUp);
    redis.disconnect();
  }
  return { address, failed, close };
}
