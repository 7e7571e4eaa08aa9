// The rubric that a folder of grades was last graded by, as it is now.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { quote } from "../../base/wording.ts";
import { readManifest } from "../../files/output-folder.ts";
import { readText, readYaml, realPath } from "../../files/read-file.ts";
import type { Game, GameCode } from "../../game/contract.ts";
import { valueUnder } from "../../language/source.ts";
import { isTrusted, RUBRIC_FILE, trust } from "../../load/handout-folder.ts";
import type { GameChoice } from "../../load/load-game.ts";
import { runGame } from "../../load/run-game.ts";
import { GAME_FILE } from "../handout-paths.ts";
import { rubricFiles } from "../handout.ts";
import { loadRubric, type Rubric } from "../rubric/rubric.ts";
import { hashesOf, readGradesManifest, RUBRIC_COPY, type Settings } from "./manifest.ts";

export interface ChosenRubric {
  readonly rubric: Rubric;
  /** Where it was read from, unless it is built in. */
  readonly path: string | undefined;
  /** The files to read again in a regrade. Without them, that uses the folder's own copies. */
  readonly sources: Pick<Settings, "rubric" | "game">;
  /** Set while the folder's copy is edited: its hashes before that, by which a later edit of the original is seen. */
  readonly originalCopy?: Readonly<Record<string, string>>;
}

/** The instructor's file, if it is still there. The folder's copy takes over if it is not, or if that has been edited. */
export async function rememberedRubric(folder: string, choice: GameChoice): Promise<ChosenRubric> {
  const { rubricCopy, settings } = readGradesManifest(folder)!;
  const inCopy = (path: string): string => join(folder, RUBRIC_COPY, path);
  const allEdited = Object.keys(rubricCopy).filter(
    (path) =>
      existsSync(inCopy(path)) &&
      hashesOf(new Map([[path, readText(inCopy(path), Infinity)]]))[path] !== rubricCopy[path],
  );
  const [edited] = allEdited;
  const game = choice.chosen?.code?.file ?? settings.game;
  async function load(path: string, gameFile = settings.game): Promise<Rubric> {
    const source = readYaml(path);
    const named = valueUnder(source.data, "game");
    const own = typeof named === "string" && named !== choice.fallback.name ? resolve(dirname(path), named) : undefined;
    const file = gameFile && existsSync(gameFile) ? gameFile : gameFile && !own ? inCopy(GAME_FILE) : own;
    return loadRubric(source, {
      ...choice,
      chosen: choice.chosen ?? (file ? await trustedGame(file, folder) : undefined),
    });
  }

  const copy = inCopy(RUBRIC_FILE);
  const hasOriginal = settings.rubric !== undefined && existsSync(settings.rubric);
  const original = hasOriginal ? await load(settings.rubric!) : undefined;
  if (original && edited === undefined) {
    if (assignmentKeyOf(original) === readManifest(folder)["fingerprint"])
      return { rubric: original, path: settings.rubric, sources: { rubric: settings.rubric, game } };
    throw new InputError(
      `this is now called ${quote(original.name)}, which is not the assignment in ${folder}. If it is the same one, name it with --rubric.`,
      settings.rubric,
    );
  }
  if (original && digest(hashesOf(rubricFiles(original, "grader"))) !== digest(rubricCopy))
    throw new InputError(
      `both ${settings.rubric} and ${inCopy(edited!)} have changed. Choose one rubric with --rubric.`,
    );
  if (edited === undefined) return { rubric: await load(copy), path: copy, sources: { rubric: settings.rubric, game } };
  const hasOwnGame = allEdited.includes(GAME_FILE);
  return {
    rubric: await load(copy, hasOwnGame ? inCopy(GAME_FILE) : settings.game),
    path: copy,
    sources: { rubric: settings.rubric, game },
    originalCopy: rubricCopy,
  };
}

/** A submission could be made to look like a folder of grades, and to name a game of its own. */
async function trustedGame(file: string, folder: string): Promise<Game> {
  const code = await (await import("../../load/bundle-game.ts")).bundleGame(file);
  if (isTrusted(code) || isTrusted(trustKeyOf(folder))) return runGame(code);
  throw new InputError(
    `these grades have a game of their own, which is code that would run outside the sandbox. If you trust ${quote(code.file)}, name it once with --game.`,
    folder,
  );
}

/** The user has graded with this game into this folder, so a regrade may run that code anywhere, and later edits of it here. */
export function trustFolder(folder: string, { code }: Game): void {
  if (code) for (const key of [code, trustKeyOf(folder)]) trust(key);
}

function trustKeyOf(folder: string): Pick<GameCode, "hash"> {
  return { hash: digest(["grades", realPath(folder)]) };
}

/** A folder of grades belongs to one assignment, by its name. */
export function assignmentKeyOf({ name }: Rubric): string {
  return digest(["grading", name]);
}
