import { mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { filesIn, isFolder, readText } from "../../files/read-file.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { type Draft, parseDraft } from "../editor/draft.ts";

/** The unsaved text of a file's tabs, in a hidden folder beside it that exists only while there is some. */
export class DraftFolder {
  readonly #folder: string;

  constructor(filePath: string) {
    this.#folder = join(dirname(filePath), `.${basename(filePath)}.drafts`);
  }

  all(): Draft[] {
    if (!isFolder(this.#folder)) return [];
    return filesIn(this.#folder, /\.json$/).flatMap((path) => parseDraft(readText(path, Infinity)) ?? []);
  }

  write(id: string, json: string): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeWhole(join(this.#folder, `${id}.json`), json);
  }

  delete(id: string): void {
    rmSync(join(this.#folder, `${id}.json`), { force: true });
    if (isFolder(this.#folder) && readdirSync(this.#folder).length === 0) rmdirSync(this.#folder);
  }
}
