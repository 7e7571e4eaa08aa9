// Whole commands of two builds, taking turns, so that a drift in the machine's speed is shared.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { packagePath } from "../../src/files/package-files.ts";
import { FOLDER, median, report } from "./support.ts";

const LEAF = `import { action, MoveToExit, selector } from "btlab";
export default selector(action("Flinch", (me, orders) => me.health < 500 && orders.stop()), MoveToExit);`;
const ROOM = "timeLimitSeconds: 5\nmap: |\n  ############\n  #@........>#\n  ############\n";
const STUDENTS = ["rusher", "brawler", "student", "champion", "evolved"];

/** By name: its rounds, and its words. The rows of each `run` must be the same in both builds. */
const COMMANDS = {
  level: [5, "run student --levels level-1 --seeds 3000 --workers 1"],
  dungeons: [5, "run student --levels dungeon-0..999 --seeds 1"],
  sidestepper: [3, "run sidestepper --levels level-1 --seeds 200"],
  leaf: [3, "run leaf.ts --levels room.yaml --seeds 1000"],
  one: [21, "run student --seeds 1"],
  regrade: [9, "grade class --out graded"],
  init: [5, "init starter"],
};

/** A folder that is already built, or else a commit. */
function buildOf(reference, place) {
  if (existsSync(join(reference, "dist/bin/main.js"))) return resolve(reference);
  const folder = join(FOLDER, `build-${place}`);
  mkdirSync(folder);
  const archive = execFileSync("git", ["archive", reference], { cwd: packagePath(""), maxBuffer: Infinity });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  execFileSync("npm", ["ci"], { cwd: folder, stdio: "ignore" });
  return folder;
}

function commandOf(build, place) {
  const cwd = join(FOLDER, `work-${place}`);
  mkdirSync(join(cwd, "class"), { recursive: true });
  writeFileSync(join(cwd, "leaf.ts"), LEAF);
  writeFileSync(join(cwd, "room.yaml"), ROOM);
  for (const name of STUDENTS)
    writeFileSync(join(cwd, `class/${name}.yaml`), readFileSync(packagePath(`bots/${name}.yaml`)));
  return (words) => {
    const isRun = words.startsWith("run ");
    rmSync(join(cwd, "starter"), { recursive: true, force: true });
    const start = performance.now();
    const all = [join(build, "dist/bin/main.js"), ...words.split(" "), ...(isRun ? ["--out", "rows.csv"] : [])];
    execFileSync(process.execPath, all, { cwd, stdio: "pipe" });
    return { seconds: (performance.now() - start) / 1000, rows: isRun && readFileSync(join(cwd, "rows.csv"), "utf8") };
  };
}

/** BEFORE is the last commit by default, and AFTER the working tree. ONLY names some of the commands. */
export default function commits() {
  const { BEFORE = "HEAD", AFTER = packagePath(""), ONLY = Object.keys(COMMANDS).join() } = process.env;
  const builds = [BEFORE, AFTER].map(buildOf).map(commandOf);
  for (const name of ONLY.split(",")) {
    const [rounds, words] = COMMANDS[name];
    if (name === "regrade") for (const run of builds) run(words);
    const pairs = Array.from({ length: Number(process.env.ROUNDS ?? rounds) }, () => builds.map((run) => run(words)));
    assert.ok(
      pairs.every(([before, after]) => before.rows === after.rows),
      `${words} gives other rows`,
    );
    const [before, after] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].seconds)));
    const ratio = median(pairs.map(([first, second]) => second.seconds / first.seconds));
    report(words, `${before.toFixed(2)} s, then ${after.toFixed(2)} s: ${ratio.toFixed(2)}`);
  }
}
