import type { Redis } from "ioredis";
import { InputError } from "../../base/diagnostic.ts";
import { VERSION } from "../../files/package-files.ts";
import type { Bot } from "../../game/bot.ts";
import type { Request } from "../../game/play.ts";
import type { Level } from "../../games/shooter/level.ts";
import { RULES_VERSION } from "../../games/shooter/rules.ts";
import type { Chunk, PlayedChunk } from "../executor.ts";

/** A worker with other rules listens on another queue, so it can never be given our episodes. */
export const QUEUE_NAME = `btlab-${VERSION}-rules-${RULES_VERSION}`;

const ROSTER = "btlab:workers";
export const HEARTBEAT_MS = 1000;
const PRESUMED_DEAD_SECONDS = 6;

/** A chunk, with each of its bots and levels written once. */
export interface Job extends Omit<Chunk, "requests"> {
  readonly replyTo: string;
  readonly bots: readonly Bot[];
  readonly levels: readonly Level[];
  readonly requests: readonly (Omit<Request, "bot" | "level"> & { readonly bot: number; readonly level: number })[];
}

export interface Reply {
  readonly jobId: string;
  readonly played?: PlayedChunk;
  readonly error?: string;
}

export function toJob({ requests, cpuLimitSeconds }: Chunk, replyTo: string): Job {
  const bots = [...new Set(requests.map(({ bot }) => bot))];
  const levels = [...new Set(requests.map(({ level }) => level))];
  return {
    replyTo,
    cpuLimitSeconds,
    bots,
    levels,
    requests: requests.map((request) => ({
      ...request,
      bot: bots.indexOf(request.bot),
      level: levels.indexOf(request.level),
    })),
  };
}

export function toChunk({ bots, cpuLimitSeconds, levels, requests }: Job): Chunk {
  return {
    cpuLimitSeconds,
    requests: requests.map((request) => ({ ...request, bot: bots[request.bot]!, level: levels[request.level]! })),
  };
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
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new InputError("--queue takes an address such as redis://localhost:6379.");
  const { protocol, host } = new URL(url);
  const address = `${protocol}//${host}`;
  const [bullmq, { Redis: Client }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(() => {
    throw new InputError(
      '--queue needs two packages that btlab does not install. Run "npm install bullmq@6 ioredis" beside btlab.',
    );
  });
  const redis = new Client(url, { lazyConnect: true, maxRetriesPerRequest: null, connectTimeout: 5000 });
  let reason = "it did not answer";
  redis.on("error", (error: NodeJS.ErrnoException) => (reason = error.code ?? error.message));
  const silence = setTimeout(() => redis.disconnect(), 8000);
  try {
    await redis.connect();
    await probe(redis);
    await liveWorkers(redis);
  } catch (error) {
    redis.disconnect();
    throw new InputError(cannotUse(address, isRefusal(error) ? error.message : reason));
  } finally {
    clearTimeout(silence);
  }
  return { bullmq, redis, address };
}
