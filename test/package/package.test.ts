import { execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { scratch, shipped } from "../support/files.ts";

const shell = (command, cwd) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

function install(specifier) {
  const folder = scratch({ "package.json": '{ "type": "module" }' });
  shell(`npm install --prefer-offline --no-audit "${specifier}"`, folder.path());
  return { ...folder, shell: (command) => shell(command, folder.path()) };
}

const MISTAKES = {
  outcome: ['? "win" : "loss"', '? "won" : "loss"'],
  missingMeasure: [", tags: squads[seat].tags }", " }"],
  extraMeasure: ["({ grabs: squads", "({ steps: 1, grabs: squads"],
  rewardTerm: ["progress: squads[seat]", "progres: squads[seat]"],
  context: ["host.spawn(seat, runner)", "host.spawn(seat, runner.squad)"],
  seat: ["host.spawn(seat, runner)", 'host.spawn("green", runner)'],
  role: ['blue: "squad"', 'blue: "team"'],
};

/** The flags game has no type error as it is, and has one with each mistake. */
function expectTypeErrors(user, tsc) {
  const game = shipped("examples/flags/game.ts");
  user.write("typed/right.ts", game);
  for (const [name, [from, to]] of Object.entries(MISTAKES)) user.write(`typed/${name}.ts`, game.replace(from, to));
  const files = ["right", ...Object.keys(MISTAKES)].map((name) => `typed/${name}.ts`);
  const errors = user.shell(`${tsc} --noEmit ${files.join(" ")} || true`);
  expect(files.filter((file) => !errors.includes(file))).toEqual(["typed/right.ts"]);
}

test("from npm pack, the command, the library and its types work, and agree with the source", () => {
  const store = scratch();
  const tarball = shell(`npm pack --silent --pack-destination "${store.path()}"`, packagePath(""))
    .trim()
    .split("\n")
    .at(-1);
  const user = install(store.path(tarball));
  expect(user.shell("npx btlab run student champion --seeds 20 --out built.csv")).toContain("80 episodes");
  shell(`npm run btlab -- run student champion --seeds 20 --out "${user.path("source.csv")}"`, packagePath(""));
  expect(user.read("built.csv")).toBe(user.read("source.csv"));

  const example = (page) =>
    [...shipped(`docs/${page}.md`).matchAll(/```ts\n([^]*?)```/g)].map(([, code]) => code).join("\n");
  for (const page of ["library", "learning", "typescript", "engine"]) user.write(`${page}.ts`, example(page));
  const [climb, duel] = example("games").split(/(?=import \{ defineGame)/);
  user.write("climb.ts", climb);
  user.write("duel.ts", duel);
  user.write("sidestepper.ts", shipped("bots/sidestepper.ts"));
  user.write("q-learning.ts", shipped("examples/q-learning.ts"));
  cpSync(user.path("node_modules/btlab/examples/robot"), user.path("robot"), { recursive: true });
  const tsc = `node "${packagePath("node_modules/typescript/bin/tsc")}" --strict --skipLibCheck --module nodenext`;
  user.shell(
    `${tsc} library.ts learning.ts typescript.ts engine.ts climb.ts duel.ts sidestepper.ts q-learning.ts robot/game.ts`,
  );
  expectTypeErrors(user, tsc);
  const entries = ["btlab/tree", "btlab/tree/yaml", "btlab/tree/recorder", "btlab/game"];
  user.write("entries.mts", entries.map((name, index) => `export * as entry${index} from "${name}";`).join("\n"));
  user.shell(`${tsc.replace("--skipLibCheck", "--noEmit")} entries.mts`);
  expect(user.shell("node library.js")).toMatch(/^timeout .*\n0 [\d.]+\n1 [\d.]+\n2 [\d.]+\ntimeout 0\ntrue\n$/);
  expect(user.shell("node learning.js")).toContain("out of time in Armoury");
  expect(user.shell("npx btlab replay sidestepper.ts --out r.html")).toContain("won in");
  expect(user.shell("node engine.js")).toContain("success 3 1");
  expect(user.shell("npx btlab experiment robot/composites.yaml")).toContain(
    "On draining, reactive wins 100% against 30% for memory",
  );
  expect(user.shell("npx btlab replay robot/memory.yaml --game robot/game.ts")).toContain("won after");
  expect(() => user.shell("npx btlab run idle --queue redis://127.0.0.1:1")).toThrow("npm install bullmq");
}, 300_000);

test("from a git URL, the command works", () => {
  const repository = scratch();
  const files = shell("git ls-files --cached --others --exclude-standard", packagePath("")).trim().split("\n");
  for (const file of files.filter((name) => existsSync(packagePath(name))))
    cpSync(packagePath(file), repository.path(file));
  shell(
    "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm test",
    repository.path(),
  );
  expect(install(`git+${pathToFileURL(repository.path()).href}`).shell("npx btlab run student")).toContain(
    "200 episodes",
  );
}, 300_000);

test.skipIf(process.platform === "win32")(
  "the Gradescope autograder grades a submission, and never scores its own fault",
  async () => {
    const root = scratch({
      "r.yaml":
        "hiddenSeeds: 5\nsecret: only the instructor knows\nallowCustomLeaves: true\ncriteria: [{name: Wins, points: 10, levels: tutorial, measure: win, atLeast: 1}]",
      "submission/work/bot.ts": shipped("bots/sidestepper.ts"),
    });
    await root.btlab("gradescope", "--rubric", "r.yaml", "--minutes", "20");
    function unpack() {
      for (const [path, bytes] of Object.entries(unzipSync(readFileSync(root.path("autograder.zip")))))
        root.write(`source/${path}`, bytes);
    }
    unpack();
    function results() {
      shell(`AUTOGRADER_ROOT="${root.path()}" bash source/run_autograder`, root.path());
      return JSON.parse(root.read("results/results.json"));
    }
    expect(results()).toMatchObject({
      output: expect.stringContaining("did not finish"),
      tests: [{ name: "Not graded: needs review" }],
    });
    expect(root.read("source/settings.sh")).toContain("limit_seconds=1170");

    // This is all of setup.sh but for fetching Node.
    shell("npm ci --prefer-offline --no-audit", root.path("source/btlab"));
    expect(results()).toMatchObject({
      score: 10,
      output_format: "text",
      tests: [{ number: "1", name: "Wins", max_score: 10, status: "passed", visibility: "after_published" }],
    });

    root.write("robot.ts", shipped("examples/robot/game.ts"));
    rmSync(root.path("submission"), { recursive: true });
    root.write("submission/bot.yaml", shipped("examples/robot/reactive.yaml"));
    await root.btlab("gradescope", "--game", "robot.ts", "--out", "autograder.zip");
    unpack();
    expect(results()).toMatchObject({ score: 30 });
  },
  300_000,
);
