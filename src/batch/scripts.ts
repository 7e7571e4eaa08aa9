import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { createContext, Script } from "node:vm";
import type { Source } from "../formats/source.ts";
import { type Bot, botHash } from "../game/bot.ts";
import { BotError } from "../game/episode.ts";
import { levelHash } from "../game/level.ts";
import { play, type Request, type Result } from "../game/play.ts";
import { performedBy, type Recording } from "../script/custom-leaves.ts";
import { playScript, type ScriptResult } from "../script/play-script.ts";
import { Engine } from "../script/sandbox.ts";
import type { BotFolder } from "./bundle.ts";
import { OvertimeError } from "./executor.ts";
import { isFolder, readBytes } from "./read-file.ts";

/** Counted work misses time spent inside one built-in. This is far above what the budget allows, and only a backstop. */
const BACKSTOP_SECONDS = 10;
const MAX_OVERTIMES = 2;
const MAX_REMEMBERED = 1000;

const timed = { context: createContext({ work: undefined }), script: new Script("work()") };

/** V8 can stop this even in the middle of WebAssembly. The engine that it was using is never used again. */
function withBackstop<Value>(work: () => Value): Value {
  try {
    timed.context["work"] = work;
    return timed.script.runInContext(timed.context, { timeout: BACKSTOP_SECONDS * 1000 }) as Value;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new OvertimeError(`its code was stopped by the wall clock after ${BACKSTOP_SECONDS} s`);
  }
}

export async function openScript(entry: string, folder: BotFolder): Promise<{ bot: Bot; source: Source }> {
  const [{ bundle }, { readScript }] = await Promise.all([import("./bundle.ts"), import("../script/read-script.ts")]);
  const bundled = await bundle(entry, folder);
  const engine = await Engine.take();
  return withBackstop(() => readScript(bundled, folder.label(entry), engine));
}

export function openScriptFile(file: string): ReturnType<typeof openScript> {
  const label = (path: string): string => join(dirname(file), path);
  async function read(path: string): Promise<Uint8Array | undefined> {
    const isInside = (): boolean =>
      path === basename(file) || realpathSync(label(path)).startsWith(join(realpathSync(dirname(file)), sep));
    return existsSync(label(path)) && !isFolder(label(path)) && isInside() ? readBytes(label(path)) : undefined;
  }
  return openScript(basename(file), { label, read });
}

const hopeless = new Map<string, boolean>();
const overtimes = new Map<string, number>();

/** Plays a bot that has leaves of its own. */
export async function playWithScript(request: Request, recording?: Recording): Promise<Result> {
  try {
    if (await isHopeless(request))
      return unplayed(request, "not played: it used up its budget on each of its first three seeds");
    const { exhausted: _, ...result } = await playGuarded(request, recording);
    return result;
  } catch (error) {
    if (!(error instanceof OvertimeError)) throw error;
    return { ...unplayed(request, error.message), overtime: true };
  }
}

async function playGuarded(request: Request, recording?: Recording): Promise<ScriptResult> {
  const key = botHash(request.bot);
  if ((overtimes.get(key) ?? 0) >= MAX_OVERTIMES)
    throw new OvertimeError("not played: its code keeps being stopped by the wall clock");
  const engine = await Engine.take();
  try {
    return withBackstop(() => playScript(request, engine, recording));
  } catch (error) {
    if (error instanceof OvertimeError) overtimes.set(key, (overtimes.get(key) ?? 0) + 1);
    throw error;
  }
}

/** The first seeds are in the request, so the answer is the same on any worker. Each works it out once. */
async function isHopeless({ bot, level, seed, firstSeeds = [] }: Request): Promise<boolean> {
  if (firstSeeds.length < 3 || firstSeeds.includes(seed)) return false;
  const key = JSON.stringify([botHash(bot), levelHash(level), firstSeeds]);
  if (!hopeless.has(key)) {
    let exhausted = true;
    for (const first of firstSeeds) exhausted &&= (await playGuarded({ bot, level, seed: first })).exhausted;
    if (hopeless.size >= MAX_REMEMBERED) hopeless.clear();
    hopeless.set(key, exhausted);
  }
  return hopeless.get(key)!;
}

function unplayed(request: Request, reason: string): Result {
  function refuse(): never {
    throw new BotError(reason);
  }
  return play(request, performedBy(request.bot, { start: refuse, tick: refuse, halt: refuse }));
}
