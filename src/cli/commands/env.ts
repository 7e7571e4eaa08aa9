import { InputError } from "../../base/diagnostic.ts";
import { matchName, unknownName } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { type EnvSettings, GameEnv } from "../../game/env.ts";
import { subtreesOf } from "../../game/learner.ts";
import type { Role } from "../../game/role.ts";
import { serveEnvs } from "../../lab/env-server.ts";
import { loadBots } from "../../load/load-bots.ts";
import { readSettings } from "../params.ts";
import { type StageFlags, stageOf } from "../stage.ts";

interface Flags extends StageFlags, Pick<EnvSettings, "choices" | "observation" | "ticksPerStep" | "name"> {
  readonly count: number;
  readonly actions?: readonly string[];
  readonly subtrees?: readonly string[];
  readonly reward?: readonly string[];
}

export default async function env(flags: Flags): Promise<void> {
  // Whatever a user's game prints must not get among the messages.
  globalThis.console = new console.Console(process.stderr);
  const stage = await stageOf(undefined, flags, "first");
  const { role } = stage;
  const matchups = await stage.matchups();
  const bots = flags.actions && (await loadBots(role, flags.actions));
  if (flags.subtrees && !bots) throw new InputError("subtrees are chosen from the bots in actions, so give those too.");
  const scripted = [...(bots ?? []), ...stage.seating.opponents].find(({ script }) => script);
  if (scripted) throw new InputError(`${scripted.name} has leaves of its own, so it cannot play in an environment.`);
  let envs: GameEnv[];
  try {
    const actions = flags.subtrees ? bots?.flatMap((bot): Bot[] => subtreesOf(bot, flags.subtrees)) : bots;
    const settings = { ...flags, actions, weights: weightsOf(role, flags) };
    envs = Array.from({ length: flags.count }, () => new GameEnv(role, matchups, settings));
  } catch (error) {
    throw error instanceof RangeError ? new InputError(error.message) : error;
  }
  await serveEnvs(envs, process.stdin, process.stdout);
}

function weightsOf({ reward }: Role, flags: Flags): Game["reward"] {
  const given = Object.entries(readSettings("--reward", flags.reward)).map(([written, weight]) => {
    const term = matchName(written, Object.keys(reward));
    if (term === undefined) throw new InputError(unknownName("term of the reward", written, Object.keys(reward)));
    if (!Number.isFinite(weight)) throw new InputError(`the weight of ${term} must be a number.`);
    return [term, weight as number] as const;
  });
  return { ...reward, ...Object.fromEntries(given) };
}
