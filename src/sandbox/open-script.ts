import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { OvertimeError } from "../base/errors.ts";
import { isFolder, readBytes } from "../files/read-file.ts";
import type { Bot } from "../game/bot.ts";
import type { Role } from "../game/role.ts";
import type { Source } from "../language/source.ts";
import { withBackstop } from "./backstop.ts";
import { type BotFolder, bundle } from "./bundle.ts";
import { readScript } from "./read-script.ts";

export async function openScript(
  role: Role,
  entry: string,
  folder: BotFolder,
  cpuLimitSeconds?: number,
): Promise<{ bot: Bot; source: Source }> {
  const bundled = await bundle(role, entry, folder);
  const file = folder.label(entry);
  return withBackstop(1, ([engine]) => readScript(role, bundled, file, engine!), cpuLimitSeconds).catch(
    (error: unknown) => {
      throw error instanceof OvertimeError ? new OvertimeError(error.reason, file) : error;
    },
  );
}

export function openScriptFile(role: Role, file: string): ReturnType<typeof openScript> {
  return openScript(role, basename(file), folderOf(file));
}

/** What a file on the disk may import. */
export function folderOf(file: string): BotFolder {
  const label = (path: string): string => join(dirname(file), path);
  async function read(path: string): Promise<Uint8Array | undefined> {
    const isInside = (): boolean =>
      path === basename(file) || realpathSync(label(path)).startsWith(join(realpathSync(dirname(file)), sep));
    return existsSync(label(path)) && !isFolder(label(path)) && isInside() ? readBytes(label(path)) : undefined;
  }
  return { label, read };
}
