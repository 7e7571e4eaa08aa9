import { dirname, resolve } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import type { Bot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { describeTreeOf, type Role } from "../game/role.ts";
import { findHandout } from "../load/handout-folder.ts";
import { loadBot, loadBots } from "../load/load-bots.ts";
import { loadStage, type Share, type Stage, type StageOptions } from "../load/stage.ts";
import { type GameFlags, gameOf } from "./game-flag.ts";
import { applyParams, levelParamsOf, type ParamFlags } from "./params.ts";

export interface StageFlags extends GameFlags, ParamFlags, Omit<StageOptions, "levelParams"> {}

export interface CommandStage extends Stage {
  readonly game: Game;
  /** The role of the tree in this file, if a flag says it, or the handout in whose own folder it lies. */
  givenRoleOf(file: string): Role | undefined;
  /** The files or names of the trees that are measured. It throws if there are none. */
  needed(): readonly [string, ...string[]];
}

export async function stageOf(
  given: string | readonly string[] | undefined,
  flags: StageFlags,
  share?: Share,
): Promise<CommandStage> {
  const named = [given ?? []].flat();
  const game = await gameOf(flags, named);
  const found = findHandout(named);
  const handout = (found?.gameFile === undefined) === (game.code === undefined) ? found : undefined;
  const stage = await loadStage(game, named, { ...flags, levelParams: levelParamsOf(flags) }, share, handout);
  return {
    ...stage,
    game,
    givenRoleOf(file) {
      const isFlagged = flags.role ?? ((flags.seat ?? flags.enemy) && stage.seating.seat);
      const isInHandout = handout && resolve(dirname(file)) === resolve(dirname(handout.rubric.file));
      return isFlagged || isInHandout ? stage.role : undefined;
    },
    needed() {
      const [first, ...rest] = stage.seating.references;
      if (first !== undefined) return [first, ...rest];
      const list = flags.levels ? "--levels" : flags.against && "--against";
      throw new InputError(
        `name ${describeTreeOf(stage.role)}.${list ? ` Put it before ${list}, which takes all the words after it.` : ""}`,
      );
    },
  };
}

type BotFlags = ParamFlags & { readonly nodes?: string };

/** With the flags' params and nodes. */
export async function measuredBots(stage: CommandStage, flags: BotFlags): Promise<Bot[]> {
  return withNodes(applyParams(await loadBots(stage.role, stage.needed()).catch(withSeatAdvice), flags), flags);
}

export async function onlyBot(stage: CommandStage, flags: BotFlags): Promise<Bot> {
  const bot = await loadBot(stage.role, stage.needed()[0]).catch(withSeatAdvice);
  return (await withNodes(applyParams([bot], flags), flags))[0]!;
}

async function withNodes(bots: Bot[], { nodes }: BotFlags): Promise<Bot[]> {
  if (nodes === undefined) return bots;
  const module = await (await import("../lab/conform/conform-file.ts")).openSandboxed(nodes);
  return bots.map((bot) => module.playing(bot));
}

function withSeatAdvice(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const advice =
    " The measured trees share one seat or role, which --seat or --role names. Opponents go after --against.";
  throw new InputError(
    error.diagnostics.map((one) => (one.kind === "other role" ? { ...one, message: one.message + advice } : one)),
  );
}
