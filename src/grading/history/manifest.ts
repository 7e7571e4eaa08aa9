import { basename, dirname, join, relative, resolve, sep } from "node:path";
import * as z from "zod";
import { digest } from "../../base/digest.ts";
import { readManifest } from "../../files/output-folder.ts";
import { realPath } from "../../files/read-file.ts";

const schema = z.object({
  ids: z.array(z.string()),
  /** Before downloads were kept: how many late ones these grades took in. */
  lateDownloads: z.number().default(0),
  /** What a regrade uses unless it is told otherwise. Paths start from the folder. */
  settings: z
    .object({
      rubric: z.string().optional(),
      game: z.string().optional(),
      earlier: z.array(z.string()).readonly().optional(),
      timeLimit: z.number().positive().optional(),
    })
    .default({}),
  /** By path in `rubric/`, a hash of each file as it was written. */
  rubricCopy: z.record(z.string(), z.string()).default({}),
});

export type GradesManifest = z.output<typeof schema>;
export type Settings = GradesManifest["settings"];

export const RUBRIC_COPY = "rubric";

/** Nothing, unless `btlab grade` wrote this folder. */
export function readGradesManifest(folder: string): GradesManifest | undefined {
  const { data } = schema.safeParse(readManifest(folder));
  return (
    data && { ...data, settings: withPaths(data.settings, (path) => relative(".", resolve(realPath(folder), path))) }
  );
}

export function isGradedFolder(path: string): boolean {
  return readGradesManifest(path) !== undefined;
}

/** The settings as the manifest in this folder holds them, so that the folder can move with the course's files. */
export function settingsToStore(settings: Settings, folder: string): Settings {
  return withPaths(settings, (path) =>
    relative(realPath(folder), join(realPath(dirname(path)), basename(path))).replaceAll(sep, "/"),
  );
}

function withPaths({ earlier, game, rubric, timeLimit }: Settings, convert: (path: string) => string): Settings {
  return { rubric: rubric && convert(rubric), game: game && convert(game), earlier: earlier?.map(convert), timeLimit };
}

export function hashesOf(files: ReadonlyMap<string, string>): Record<string, string> {
  return Object.fromEntries(Array.from(files, ([path, text]) => [path, digest(text.replace(/^\uFEFF|\r/g, ""))]));
}
