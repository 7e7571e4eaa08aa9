import { digest } from "../../base/digest.ts";
import { slug } from "../../base/wording.ts";
import type { Entry } from "../input/entries.ts";

/** With 50 characters each, these stay within what a system allows for a path. */
const MAX_STEPS = 12;
const MAX_HANDED_IN = 500;

/** A safe file name for a student. Two ids never share one, even where the disk ignores letter case. */
export function fileKey(id: string): string {
  return slug(id) === id ? id : `${slug(id)}-${digest(id).slice(1, 9)}`;
}

/** A submitted path that is safe to write below a folder, on Windows too. */
export function safePath(path: string): string {
  const safeStep = (step: string): string =>
    step.replace(/[<>:"\\|?*\p{Cc}]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, "_");
  return path
    .split("/")
    .slice(-MAX_STEPS)
    .map((step) => safeStep(Array.from(step).slice(-50).join("")))
    .join("/");
}

/** The files under safe paths. One that would clash with an earlier file or its folder, in any letter case, gets a number. */
export function withSafePaths<Contents>(files: readonly (readonly [string, Contents])[]): [string, Contents][] {
  const taken = new Map<string, "file" | "folder">();
  return files.map(([written, contents], index) => {
    const steps = safePath(written).split("/");
    for (const [depth, step] of steps.entries()) {
      const kind = depth === steps.length - 1 ? "file" : "folder";
      const key = (): string =>
        steps
          .slice(0, depth + 1)
          .join("/")
          .toLowerCase();
      for (let copy = index; taken.has(key()) && (kind === "file" || taken.get(key()) === "file"); copy++)
        steps[depth] = `${copy}-${step}`;
      taken.set(key(), kind);
    }
    return [steps.join("/"), contents];
  });
}

export function handedInFolder(id: string): string {
  return `students/${fileKey(id)}/handed-in`;
}

/** By its path in the folder of grades, each file that is copied out to be marked by hand. */
export function handedInFiles(id: string, entries: readonly Entry[]): [string, Entry][] {
  const readable = entries.filter(({ problem }) => problem === undefined).slice(0, MAX_HANDED_IN);
  return withSafePaths(readable.map((entry) => [entry.path, entry] as const)).map(([path, entry]) => [
    `${handedInFolder(id)}/${path}`,
    entry,
  ]);
}
