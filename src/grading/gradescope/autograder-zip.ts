import { existsSync, readFileSync } from "node:fs";
import { InputError } from "../../base/diagnostic.ts";
import { packagePath } from "../../files/package-files.ts";
import { rubricFiles } from "../handout.ts";
import { folderEntries } from "../input/entries.ts";
import { zip } from "../output/zip.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { notGraded } from "./results.ts";

const SCRIPTS = ["setup.sh", "run_autograder"];
const SHIPPED_FOLDERS = ["dist", "bots", "levels", "assignment"];
/** Left for Gradescope's own work, out of its timeout. */
const SPARE_SECONDS = 30;

export interface AutograderOptions {
  /** The timeout that is set in Gradescope. */
  readonly minutes: number;
  readonly showHidden?: boolean;
}

/** It carries this very btlab and its lock file, so that the autograder plays by the same rules as the instructor's machine. */
export async function autograderZip(
  rubric: Rubric,
  { minutes, showHidden = false }: AutograderOptions,
): Promise<Uint8Array> {
  if (!existsSync(packagePath("dist"))) throw new InputError('btlab has not been built. Run "npm run build" first.');
  const files = new Map<string, string | Uint8Array>(
    SCRIPTS.map((name) => [name, readFileSync(packagePath(`assignment/gradescope/${name}`))]),
  );
  files.set(
    "settings.sh",
    `limit_seconds=${minutes * 60 - SPARE_SECONDS}\nhidden_scores=${showHidden ? "visible" : "after_published"}\n`,
  );
  files.set("unfinished.json", JSON.stringify(notGraded("The autograder did not finish.", rubric)));
  for (const [path, text] of rubricFiles(rubric, "grader")) files.set(`assignment/${path}`, text);
  for (const folder of SHIPPED_FOLDERS) {
    const entries = folderEntries(packagePath(folder)).filter(
      ({ path }) => !/\/$|\.d\.ts$|^(web-bundles|lab|grading|games|reports)\//.test(path),
    );
    for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1)))
      files.set(`btlab/${folder}/${entry.path}`, await entry.read());
  }
  const lock = readFileSync(packagePath("dist/runtime-lock.json"), "utf8");
  const { packages } = JSON.parse(lock) as { packages: Record<string, object> };
  files.set("btlab/package-lock.json", lock);
  files.set("btlab/package.json", JSON.stringify({ ...packages[""], type: "module" }, undefined, 2));
  return zip(files, SCRIPTS);
}
