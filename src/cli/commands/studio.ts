import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { commandLine } from "../../base/wording.ts";
import { readForEditing } from "../../files/edit-file.ts";
import { readText } from "../../files/read-file.ts";
import { findFile, XML_FILE, YAML_FILE } from "../../files/references.ts";
import { writeWhole } from "../../files/whole-file.ts";
import type { Game } from "../../game/contract.ts";
import type { Duel } from "../../game/enemy-side.ts";
import { assignmentFile, starterNameOf } from "../../grading/assignment.ts";
import { fileStem } from "../../language/read-tree-file.ts";
import { botsOf, SCRIPT_FILE } from "../../load/load-bots.ts";
import { studioPage } from "../../studio/server/app-page.tsx";
import { serveStudio, type StudioFile } from "../../studio/server/server.ts";
import { printParagraphs } from "../print.ts";
import { type StageFlags, stageOf } from "../stage.ts";

interface Flags extends StageFlags {
  readonly port?: number;
  readonly export?: string;
}

export default async function studio(reference: string | undefined, flags: Flags): Promise<void> {
  const stage = await stageOf([reference ?? []].flat(), flags);
  const { game, references } = stage;
  const levels = await stage.levels();
  const scripted = game.playerSide && (levels as Duel[]).find(({ opponent }) => opponent.script)?.opponent;
  if (scripted) throw new InputError(`a page cannot run the code of ${scripted.name}. Give --against a YAML bot.`);
  const file = studioFile(game, references[0] ?? starterNameOf(game));
  const text = existsSync(file.path) ? readForEditing(file.path) : file.template;
  if (flags.export === undefined) {
    const { url } = await serveStudio(game, file, levels, flags.port);
    return printParagraphs([`The studio for ${file.path} is at ${url}`, "Press Ctrl-C to stop it."]);
  }
  const page = join(flags.export, "index.html");
  const isOurs = existsSync(page) && readText(page, Infinity).includes(" in btlab studio</title>");
  printParagraphs([
    `Written: ${writeWhole(page, studioPage(game, { fileName: basename(file.path), text, levels }), { overwrite: isOurs })}`,
  ]);
}

/** A new file starts as the starter bot, and a built-in bot as a copy in this folder. */
function studioFile(game: Game, reference: string): StudioFile {
  if (YAML_FILE.test(reference)) return { path: reference, template: assignmentFile(game, "bot.yaml") };
  const found = findFile(botsOf(game), reference, ".");
  if (XML_FILE.test(found))
    throw new InputError(
      `the studio edits YAML bots. Make one with: ${commandLine(["btlab", "show", found, "--out", `${fileStem(found)}.yaml`])}`,
      found,
    );
  if (SCRIPT_FILE.test(found))
    throw new InputError("the studio edits YAML bots. To watch this one, use btlab replay.", found);
  return {
    path: existsSync(reference) && found === join(reference) ? reference : basename(found),
    template: readForEditing(found),
  };
}
