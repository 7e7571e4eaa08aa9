import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const MAX_FILES = 100_000;

/**
 * Text that changes whenever the file, or anything in the folder, is written, moved or removed. As in git, that is told
 * from the times, which a copy or an archive cannot set. Nothing, if it cannot be told.
 */
export function stampOf(path: string): string | undefined {
  const lines: string[] = [];
  const paths = [path];
  try {
    for (const one of paths) {
      const stats = statSync(one, { bigint: true, throwIfNoEntry: false });
      lines.push(
        `${one} ${stats?.isFile() ? [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : Boolean(stats)}`,
      );
      if (stats?.isDirectory()) for (const name of readdirSync(one).sort()) paths.push(join(one, name));
      if (paths.length > MAX_FILES) return undefined;
    }
  } catch {
    return undefined;
  }
  return lines.join("\n");
}
