import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../src/files/package-files.ts";

/** Benchmarks measure the build, which is what users run. */
export function built(path) {
  return import(pathToFileURL(packagePath(`dist/${path}.js`)).href);
}

export const CLI = packagePath("dist/bin/main.js");
export const MACHINE = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`;

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median rate of each contender. They take turns, so that a drift in the machine's speed is shared. Each returns its count of work. */
export function race(contenders, rounds = 7) {
  const rates = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -2; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const start = performance.now();
      const work = run();
      if (round >= 0) rates[name].push((work / (performance.now() - start)) * 1000);
    }
  }
  return Object.fromEntries(Object.entries(rates).map(([name, values]) => [name, median(values)]));
}

export function report(what, figure) {
  console.log(`  ${what.padEnd(62)} ${figure}`);
}

export const whole = (value) => Math.round(value).toLocaleString("en-US");

export const FOLDER = mkdtempSync(join(tmpdir(), "btlab-bench-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true, force: true }));

const REPORT_MEMORY =
  "data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";

/** Runs the built command in a scratch folder, and measures the whole process. */
export function btlab(...words) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, CLI, ...words], {
    cwd: FOLDER,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  return {
    stdout,
    seconds: (performance.now() - start) / 1000,
    megabytes:
      Number(
        stderr
          .match(/peak (\d+)/g)
          .at(-1)
          .slice(5),
      ) / 1024,
  };
}
