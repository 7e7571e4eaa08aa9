import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../base/diagnostic.ts";
import { explainingFileErrors } from "./read-file.ts";

const START_BYTES = 1024;

const csvStartingWith = (...columns: string[]): RegExp => new RegExp(`^"?${columns.join('"?[,;\\t]"?')}\\b`);

/** How each kind of file that a flag can name begins. */
const STARTS = {
  "a table of episodes": csvStartingWith("bot", "level", "seed", "(seat|outcome)"),
  "a table of comparisons": csvStartingWith("bot", "baseline", "level"),
  "a table of ticks": csvStartingWith("tick", "seconds"),
  "a replay": /^<!doctype html>[^]*Content-Security-Policy[^]*<title>[^<]*, (seed \d+|as recorded)<\/title>/i,
  "a drawing of a tree": /^<svg [^>]*font-family="ui-monospace, monospace" font-size="12"/,
  "an autograder": /^PK[^]{28}setup\.sh/,
  "conformance cases": /^\{"format":"btlab conformance/,
  "a JUnit report": /<testsuite/,
};

/** A typo in a name must not cost the user a file, so only an empty one, or one of the same kind, may be replaced. */
export function checkReplaceable(path: string | undefined, kind: keyof typeof STARTS): void {
  if (path === undefined) return;
  const start = explainingFileErrors(path, "write", () => startOf(path));
  if (start.trim() !== "" && !STARTS[kind].test(start))
    throw new InputError(`this file is not ${kind}, so it is left as it is. Give another name.`, path);
}

function startOf(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const [descriptor, bytes] = [openSync(path, "r"), Buffer.alloc(START_BYTES)];
  try {
    return bytes.toString("latin1", 0, readSync(descriptor, bytes)).replace(/^\xEF\xBB\xBF/, "");
  } finally {
    closeSync(descriptor);
  }
}
