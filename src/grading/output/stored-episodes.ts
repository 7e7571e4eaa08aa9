import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../base/digest.ts";
import { type Draft, readManifest } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { readText } from "../../files/read-file.ts";
import type { Row } from "../../game/row.ts";
import { episodesCsv } from "../../run/csv.ts";
import { readRows } from "../../run/read-rows.ts";
import { planEpisodes } from "../plan.ts";
import type { Rubric } from "../rubric/rubric.ts";

/** What a manifest keeps, so that a later run can tell which episodes it need not play. */
interface Ledger {
  /** By path, a hash of the file and of the btlab and the game that wrote it. */
  readonly files: Record<string, string>;
  /** By a level's name, a hash of what can show in a row besides the level's own hash. */
  readonly levels: Record<string, string>;
}

/** The files of episodes in a folder of grades. One that has been touched since it was written is not trusted. */
export class StoredEpisodes {
  readonly ledger: Ledger;
  readonly #earlier: Partial<Ledger>;
  readonly #folder: string;
  readonly #rubric: Rubric;

  constructor(folder: string, rubric: Rubric) {
    const matchups = [...new Set(planEpisodes(rubric).map(({ matchup }) => matchup))];
    const prints = matchups.map(({ fingerprint = "", name }) => [name, digest(fingerprint)] as const);
    this.ledger = { files: {}, levels: Object.fromEntries(prints) };
    this.#earlier = readManifest(folder)["episodes"] ?? {};
    this.#folder = folder;
    this.#rubric = rubric;
  }

  async read(path: string): Promise<Row[]> {
    const file = join(this.#folder, path);
    if (this.#rubric.role.game.code?.loadId) return [];
    if (!existsSync(file) || this.#earlier.files?.[path] !== this.#hashOf(readText(file, Infinity))) return [];
    const rows: Row[] = [];
    for await (const row of (await readRows(file, [this.#rubric.role])).rows)
      if (this.#earlier.levels?.[row.level] === this.ledger.levels[row.level]) rows.push(row);
    return rows;
  }

  write(draft: Draft, path: string, rows: readonly Row[]): void {
    if (rows.length === 0) return;
    const text = episodesCsv(rows);
    this.ledger.files[path] = this.#hashOf(text);
    draft.write(path, text);
  }

  #hashOf(text: string): string {
    const { code, rulesVersion } = this.#rubric.role.game;
    return digest([VERSION, rulesVersion, code?.hash, text]);
  }
}
