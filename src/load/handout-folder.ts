import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { digest } from "../base/digest.ts";
import { slug } from "../base/wording.ts";
import { readYaml } from "../files/read-file.ts";
import { readState, writeState } from "../files/user-state.ts";
import type { GameCode } from "../game/contract.ts";
import { type Source, valueUnder } from "../language/source.ts";
import type { SeatOptions } from "./seating.ts";

export const RUBRIC_FILE = "rubric.yaml";

/** What a folder made by `btlab init` says of its assignment. Paths start from the working folder. */
export interface Handout extends SeatOptions {
  readonly rubric: Source;
  readonly gameFile: string | undefined;
  readonly levels: readonly string[] | undefined;
  /** Those that the student is to write. */
  readonly nodes: readonly string[] | undefined;
}

export function isHandout(folder: string): boolean {
  return [RUBRIC_FILE, "schemas"].every((name) => existsSync(join(folder, name)));
}

/** The one that all of these files lie in, or else the one that the working folder is. */
export function findHandout(files: readonly string[]): Handout | undefined {
  const folders = files.filter((file) => /\.\w+$/.test(file)).map(dirname);
  const isShared = new Set(folders.map((folder) => resolve(folder))).size === 1;
  const folder = [...(isShared ? folders.slice(0, 1) : []), "."].find(isHandout);
  if (folder === undefined) return undefined;
  const rubric = readYaml(join(folder, RUBRIC_FILE));
  const parts = [rubric.data, ...[valueUnder(rubric.data, "criteria")].flat()];
  function all(key: string): string[] | undefined {
    const written = parts.flatMap((part) => valueUnder(part, key) ?? []).map(String);
    const found = written.map((one) =>
      /\.\w/.test(one.replace(/\d\.\.\d/, "")) && !isAbsolute(one) ? join(folder!, one) : one,
    );
    return found.length > 0 ? [...new Set(found)] : undefined;
  }
  return {
    rubric,
    gameFile: all("game")?.[0],
    levels: all("levels"),
    nodes: all("node"),
    seat: all("seat") ?? all("enemy"),
    against: all("against"),
    role: all("role")?.[0],
  };
}

/** A handout may come back as a submission, with other code in its game's file. So only code that this user has chosen is run. */
export function isTrusted(code: Pick<GameCode, "hash">): boolean {
  return readState(`trusted-games/${code.hash}`) !== undefined;
}

export function trust(code: Pick<GameCode, "hash">): void {
  writeState(`trusted-games/${code.hash}`, "");
}

/** The file in a handout that the student edits, if it is still there. */
export function starterIn(folder: string): string | undefined {
  const { data } = readYaml(join(folder, RUBRIC_FILE));
  const [file, role = valueUnder(data, "enemy") ? "enemy" : "bot"] = ["file", "role"].map(
    (key) => valueUnder(data, key) as string | undefined,
  );
  return [file ?? [], `${slug(String(role))}.yaml`]
    .flat()
    .map((name) => join(folder, basename(String(name))))
    .find(existsSync);
}

/** The first line of a handout's rubric. By it, a folder that is still as `init` made it is told from a student's. */
export function handoutMark(folderName: string, starterText: string): string {
  return `# Handout ${digest([folderName, starterText]).slice(1)}`;
}
