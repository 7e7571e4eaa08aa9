import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { withLock } from "./lock.ts";
import { explainingFileErrors, readText, realPath } from "./read-file.ts";
import { DRAFT_PREFIX, recoverFolder, replaceFolder } from "./replace-folder.ts";

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024;
export const MANIFEST = "manifest.json";

/** What a folder of results belongs to. */
export interface Job {
  /** As the manifest holds it. */
  readonly fingerprint: string;
  /** As an earlier release's manifest held it, if that differs. */
  readonly formerFingerprint?: string;
  /** As in "experiment". */
  readonly what: string;
  /** The user's own files, which may be there before the first result. */
  readonly inputs?: readonly string[];
  /** Matches the paths, with forward slashes, of an earlier result's files that must go even if no new one takes their place. */
  readonly replaced: RegExp;
}

/** A result that is still being written, and that nobody can see. */
export interface Draft {
  path(this: void, name: string): string;
  write(name: string, contents: string | Uint8Array): void;
  /** Takes over a file of the earlier result, without copying it if the disk allows that. */
  keep(name: string): void;
}

/**
 * Calls `work` with a draft, and puts it in the folder only if the work ends well. One run at a time may do that, and only if it
 * destroys nothing: the folder must be new, or hold the same job's results. Returns where the result was saved.
 */
export function writeFolder<Value>(
  path: string,
  job: Job,
  work: (draft: Draft) => Promise<Value>,
): Promise<{ value: Value; savedIn: string }> {
  const writing = <Result>(act: () => Result): Result => explainingFileErrors(path, "write into", act);
  const folder = writing(() => realPath(path));
  return withLock(path, async () => {
    writing(() => recoverFolder(folder));
    const isNew = !existsSync(folder);
    writing(() => mkdirSync(folder, { recursive: true }));
    checkOwner(path, job);
    const root = writing(() => mkdtempSync(join(folder, DRAFT_PREFIX)));
    try {
      const value = await work(draftIn(root, path));
      const savedIn = writing(() => replaceFolder(folder, root, job.replaced));
      return { value, savedIn: savedIn === folder ? path : savedIn };
    } finally {
      rmSync(root, { recursive: true, force: true });
      if (isNew && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
  });
}

/** For reading an earlier result before `writeFolder`: puts the folder back, if a run was killed while it replaced it. */
export function restoreFolder(path: string): Promise<void> {
  return withLock(path, async () => explainingFileErrors(path, "write into", () => recoverFolder(realPath(path))));
}

function draftIn(root: string, label: string): Draft {
  function path(name: string): string {
    // The lock does not reach other machines, whose runs take this draft for a dead one.
    if (!existsSync(root)) throw new InputError("another btlab has taken over this folder.", label);
    mkdirSync(dirname(join(root, name)), { recursive: true });
    return join(root, name);
  }
  return {
    path,
    write: (name, contents) =>
      explainingFileErrors(join(label, name), "write", () => writeFileSync(path(name), contents)),
    keep(name) {
      try {
        linkSync(join(label, name), path(name));
      } catch {
        explainingFileErrors(join(label, name), "copy", () => copyFileSync(join(label, name), path(name)));
      }
    },
  };
}

function checkOwner(folder: string, { fingerprint, formerFingerprint = fingerprint, inputs = [], what }: Job): void {
  const manifest = readManifest(folder);
  const found = manifest["fingerprint"] ?? (manifest["manifest"] as typeof manifest | undefined)?.["fingerprint"];
  const isOwn = found === fingerprint || found === formerFingerprint;
  if (isOwn || readdirSync(folder).every((name) => name.startsWith(".") || inputs.includes(name))) return;
  const holds = found ? `results that are not of this ${what}` : "other files";
  throw new InputError(`this folder holds ${holds}. Give --out a new or empty folder.`, folder);
}

/** Empty if the folder has none of ours. */
export function readManifest(folder: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(readText(join(folder, MANIFEST), MAX_MANIFEST_BYTES)) as object) };
  } catch {
    return {};
  }
}
