import type { Redis } from "ioredis";
import { InputError } from "../../base/diagnostic.ts";
import { slug } from "../../base/wording.ts";
import { VERSION } from "../../files/package-files.ts";
import type { Game } from "../../game/contract.ts";
import type { Chunk } from "../chunk.ts";
import type { PlayedChunk } from "../executor.ts";

/** A worker with another game, or other rules or code for it, listens on another queue, so it is never given our episodes. */
export function queueNameOf({ code, name, rulesVersion }: Game): string {
  return `btlab-${VERSION}-${slug(name)}-rules-${rulesVersion}${code ? `-${code.hash}` : ""}`;
}

const BAD_ADDRESS =
  "--queue takes an address such as redis://localhost:6379. In a password, write % as %25, # as %23, / as %2F and ? as %3F.";
const ROSTER = "btlab:workers";
export const HEARTBEAT_MS = 1000;
const PRESUMED_DEAD_SECONDS = 6;

/** It carries no game's code. A worker plays it in the game of the queue that it came by. */
export interface Job extends Chunk {
  readonly replyTo: string;
  /** The run's own, which makes a worker load a game that reads files again. */
  readonly loadId: string | undefined;
}

export interface Reply {
  readonly jobId: string;
  readonly played?: PlayedChunk;
  readonly error?: string;
}

export interface Member {
  readonly id: string;
  readonly queue: string;
  readonly threads: number;
}

/** The roster goes by Redis's own clock, since the machines' clocks may differ. */
export async function signIn(redis: Redis, member: Member): Promise<void> {
  const [now] = await redis.time();
  await redis
    .multi()
    .zadd(ROSTER, Number(now), JSON.stringify(member))
    .zremrangebyscore(ROSTER, 0, Number(now) - PRESUMED_DEAD_SECONDS)
    .expire(ROSTER, PRESUMED_DEAD_SECONDS)
    .exec();
}

export async function signOut(redis: Redis, member: Member): Promise<void> {
  await redis.zrem(ROSTER, JSON.stringify(member));
}

export async function liveWorkers(redis: Redis): Promise<Member[]> {
  const [now] = await redis.time();
  return (await redis.zrangebyscore(ROSTER, Number(now) - PRESUMED_DEAD_SECONDS, "+inf")).map(
    (member) => JSON.parse(member) as Member,
  );
}

/** Throws if Redis answers but takes no writes, as when it is out of memory, read-only or unable to save. */
export async function probe(redis: Redis): Promise<void> {
  await redis.set("btlab:probe", "", "EX", 1);
}

/** Whether Redis itself refused a command. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "ReplyError";
}

export function cannotUse(address: string, reason: string): string {
  return `cannot use Redis at ${address}: ${reason.replace(/\.$/, "")}.`;
}

export interface Connection {
  readonly bullmq: typeof import("bullmq");
  readonly redis: Redis;
  /** The address without its password, which is never shown. */
  readonly address: string;
}

/** Fails at once if Redis cannot be reached. After that it reconnects for as long as it is open. */
export async function connect(url: string): Promise<Connection> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) throw new InputError(BAD_ADDRESS);
  const { protocol, host } = new URL(url);
  const address = `${protocol}//${host}`;
  const [bullmq, { Redis: Client }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(() => {
    throw new InputError(
      '--queue needs two packages that btlab does not install. Run "npm install bullmq@6 ioredis" beside btlab.',
    );
  });
  const redis = clientFor(url, Client);
  let reason = "it did not answer";
  redis.on("error", (error: NodeJS.ErrnoException) => (reason = error.code ?? error.message));
  const silence = setTimeout(() => redis.disconnect(), 8000);
  try {
    await redis.connect();
    // BullMQ needs INFO and scripts too, and would try again for ever if they were refused.
    if (/^cluster_enabled:1/m.test(await redis.info()))
      throw new InputError(cannotUse(address, "it is a cluster, and btlab needs a single server"));
    await redis.eval("return 0", 0);
    await probe(redis);
    await liveWorkers(redis);
  } catch (error) {
    redis.disconnect();
    if (error instanceof InputError) throw error;
    const cause = isRefusal(error) ? error.message : reason;
    throw new InputError(
      cannotUse(address, cause.startsWith("NOAUTH") ? "it needs a password, as in redis://:password@host" : cause),
    );
  } finally {
    clearTimeout(silence);
  }
  return { bullmq, redis, address };
}

function clientFor(url: string, Client: typeof Redis): Redis {
  try {
    return new Client(url, {
      lazyConnect: true,
      enableReadyCheck: false,
      maxRetriesPerRequest: null,
      connectTimeout: 5000,
    });
  } catch (error) {
    throw error instanceof URIError ? new InputError(BAD_ADDRESS) : error;
  }
}
