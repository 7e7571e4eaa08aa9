import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished } from "vitest";

/** Calls `before` with the arguments of each call of these functions of node:fs. Returns a function that ends that. */
export function interceptDisk(names, before) {
  const originals = Object.fromEntries(names.map((name) => [name, fs[name]]));
  for (const name of names) {
    fs[name] = (...given) => {
      before(name, ...given);
      return originals[name](...given);
    };
  }
  syncBuiltinESMExports();
  function restore() {
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  }
  onTestFinished(restore);
  return restore;
}
