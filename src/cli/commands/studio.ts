import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { commandLine } from "../../base/wording.ts";
import { readForEditing } from "../../files/edit-file.ts";
import { readText } from "../../files/read-file.ts";
import { findFile, YAML_FILE } from "../../files/references.ts";
import { writeWhole } from "../../files/whole-file.ts";
import type { Role } from "../../game/role.ts";
import { assignmentFile, starterNameOf } from "../../grading/assignment.ts";
import { fileStem, formatOf } from "../../language/formats.ts";
import { botsOf } from "../../load/load-bots.ts";
import { studioPage } from "../../studio/server/app-page.tsx";
import { serveStudio, type StudioFile } from "../../studio/server/server.ts";
import { printParagraphs } from "../print.ts";
import { type StageFlags, stageOf } from "../stage.ts";

interface Flags extends StageFlags {
  readonly port?: number;
  readonly export?: string;
}

export default async function studio(reference: string | undefined, flags: Flags): Promise<void> {
  const stage = await stageOf(reference, flags);
  const { game, role, seating } = stage;
  const scripted = [...seating.opponents, ...Object.values(seating.fixed)].find(({ script }) => script);
  if (scripted) throw new InputError(`a page cannot run the code of ${scripted.name}. Give --against a YAML bot.`);
  const matchups = (await stage.matchups()).map((matchup) => matchup.toData());
  const file = studioFile(role, seating.references[0] ?? starterNameOf(role));
  const text = existsSync(file.path) ? readForEditing(file.path) : file.template;
  if (flags.export === undefined) {
    const { url } = await serveStudio(role, file, matchups, flags.port);
    return printParagraphs([`The studio for ${file.path} is at ${url}`, "Press Ctrl-C to stop it."]);
  }
  const page = join(flags.export, "index.html");
  const isOurs = existsSync(page) && readText(page, Infinity).includes(" in btlab studio</title>");
  printParagraphs([
    `Written: ${writeWhole(page, studioPage(game, { fileName: basename(file.path), text, role: role.name, matchups }), { overwrite: isOurs })}`,
  ]);
}

/** A new file starts as the starter bot, and a built-in bot as a copy in this folder. */
function studioFile(role: Role, reference: string): StudioFile {
  if (YAML_FILE.test(reference)) return { path: reference, template: assignmentFile(role, "bot.yaml") };
  const found = findFile(botsOf(role), reference, ".");
  if (formatOf(found) === "XML")
    throw new InputError(
      `the studio edits YAML bots. Make one with: ${commandLine(["btlab", "show", found, "--out", `${fileStem(found)}.yaml`])}`,
      found,
    );
  if (formatOf(found) === "TypeScript")
    throw new InputError("the studio edits YAML bots. To watch this one, use btlab replay.", found);
  return {
    path: existsSync(reference) && found === join(reference) ? reference : basename(found),
    template: readForEditing(found),
  };
}
