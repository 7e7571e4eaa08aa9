import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { readForEditing } from "../../batch/edit-file.ts";
import { BOTS, SCRIPT_FILE } from "../../batch/load-bots.ts";
import { loadLevels } from "../../batch/load-levels.ts";
import { packagePath } from "../../batch/package-files.ts";
import { readText } from "../../batch/read-file.ts";
import { findFile, YAML_FILE } from "../../batch/references.ts";
import { writeWhole } from "../../batch/whole-file.ts";
import { InputError } from "../../formats/diagnostic.ts";
import { studioPage } from "../../pages/app-page.tsx";
import { printParagraphs } from "../print.ts";
import { serveStudio, type StudioFile } from "../studio-server.ts";

interface Flags {
  readonly levels: string[];
  readonly port?: number;
  readonly export?: string;
}

export default async function studio(reference: string, flags: Flags): Promise<void> {
  const levels = await loadLevels(flags.levels);
  const file = studioFile(reference);
  const text = existsSync(file.path) ? readForEditing(file.path) : file.template;
  if (flags.export === undefined) {
    const { url } = await serveStudio(file, levels, flags.port);
    return printParagraphs([`The studio for ${file.path} is at ${url}`, "Press Ctrl-C to stop it."]);
  }
  const page = join(flags.export, "index.html");
  const isOurs = existsSync(page) && readText(page, Infinity).includes(" in btlab studio</title>");
  printParagraphs([
    `Written: ${writeWhole(page, studioPage({ fileName: basename(file.path), text, levels }), { overwrite: isOurs })}`,
  ]);
}

/** A new file starts as the starter bot, and a built-in bot as a copy in this folder. */
function studioFile(reference: string): StudioFile {
  if (YAML_FILE.test(reference))
    return { path: reference, template: readForEditing(packagePath("assignment/bot.yaml")) };
  const found = findFile(BOTS, reference, ".");
  if (SCRIPT_FILE.test(found))
    throw new InputError("the studio edits YAML bots. To watch this one, use btlab replay.", found);
  return {
    path: existsSync(reference) && found === join(reference) ? reference : basename(found),
    template: readForEditing(found),
  };
}
