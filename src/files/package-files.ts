import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of something that ships in the package. Source and build sit equally deep in it. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

export const VERSION = (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string }).version;

/** Of btlab's own modules: `.ts` from source, and `.js` from the build. */
export const MODULE_EXTENSION = import.meta.url.slice(-3);
