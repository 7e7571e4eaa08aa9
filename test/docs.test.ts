import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { checkFile } from "../src/check/check-file.ts";
import { createProgram } from "../src/cli/program.ts";
import { packagePath } from "../src/files/package-files.ts";
import { filesIn, readText } from "../src/files/read-file.ts";
import { shooter } from "../src/games/shooter/shooter.ts";
import { loadLevels, parseBot, play } from "../src/index.ts";
import { scratch, shipped } from "./support/files.ts";
import { caseOf } from "./xml/files.ts";

const PAGES = [packagePath("README.md"), ...filesIn(packagePath("docs"), /\.md$/)];
const blocksIn = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, code]) => code);
/** Those pages' files belong with others, and have tests of their own. */
const allBlocks = (language) =>
  PAGES.filter((page) => !/(games|testing)\.md$/.test(page)).flatMap((page) => blocksIn(readText(page), language));

test.each(allBlocks("yaml"))("a YAML example loads with no warning (%#)", async (code) => {
  expect(
    await checkFile(scratch({ "example.yaml": code.replace(/<(.*)>/, "$1") }).path("example.yaml"), {
      fallback: shooter,
    }),
  ).toMatchObject({ warnings: [] });
});

test("the spec and TypeScript bot examples run", async () => {
  const folder = scratch({
    "spec.yaml": blocksIn(shipped("docs/specs.md"), "yaml")[0],
    "bot.ts": blocksIn(shipped("docs/typescript.md"), "ts")[0],
  });
  expect((await folder.btlab("test", "spec.yaml")).stdout).toBe("3 passed, 0 failed\n");
  expect(await folder.btlab("run", "bot.ts", "--seeds", "1")).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining("errors"),
  });
});

test("the engine's page is a program that prints what its comments say", async () => {
  const program = blocksIn(shipped("docs/engine.md"), "ts").join("\n");
  const printed = [];
  const log = vi.spyOn(console, "log").mockImplementation((...parts) => printed.push(parts.join(" ")));
  await import(scratch({ "page.ts": program }).path("page.ts")).finally(() => log.mockRestore());
  expect(printed).toEqual([...program.matchAll(/^console.log.* \/\/ (.*)/gm)].map(([, line]) => line));
  expect(printed).toHaveLength(5);
});

test("the page on games has a game on which its commands work", async () => {
  const page = shipped("docs/games.md");
  const folder = scratch({ "climb.ts": blocksIn(page, "ts")[0], "wise.yaml": blocksIn(page, "yaml")[0] });
  let printed = "";
  for (const line of blocksIn(page, "sh")[0].trim().split("\n"))
    printed += (await folder.btlab(...line.split(" ").slice(1))).stdout;
  expect(printed).toMatch(/climb.ts: ok[^]*wise +high +100.0%[^]*won after[^]*better than the empty tree[^]*handout/);
});

test("the guide to testing leads from its XML file to a passing CI step", async () => {
  const page = shipped("docs/testing.md");
  const [[xml], [own, rules]] = [blocksIn(page, "xml"), blocksIn(page, "yaml")];
  const folder = scratch({
    "robot.xml": xml,
    "changed.xml": xml.replaceAll("ReactiveSequence", "Sequence"),
    "own.yaml": own,
    "specs/rules.yaml": rules,
  });
  const ran = [];
  for (const line of `${blocksIn(page, "sh").join("")}btlab check own.yaml`.split("\n"))
    ran.push(await folder.attempt(...line.split(" ").slice(1)));
  expect(ran.map(({ status }) => status)).toEqual([0, 0, 0, 0, 1, 0, 0]);
  expect(ran[4].stdout).toBe(blocksIn(page, "text")[0]);
  expect(ran[5].stdout).toMatch(/100%[^]*\d\d passed/);
});

test("the node in the page on XML does as its comment says", async () => {
  const body = '<TickAfterTimeout timeout="0.1"><A/></TickAfterTimeout>';
  const fields = { nodes: "n.ts", script: { A: "S" }, expect: ["A:S => S", "=> K", "A:S => S"] };
  expect((await caseOf(body, fields, { "n.ts": blocksIn(shipped("docs/xml.md"), "ts")[0] })).status).toBe(0);
});

test("the first-bot tutorial's bots do as it says", async () => {
  const [level] = await loadLevels(["tutorial"]);
  const [fighter, dodger] = blocksIn(shipped("docs/first-bot.md"), "yaml").map((code) => parseBot(code));
  const wins = (bot) =>
    Array.from({ length: 100 }, (_, seed) => play({ bot, level, seed }).row.win).filter(Boolean).length;
  expect(play({ bot: parseBot(shipped("assignment/bot.yaml")), level, seed: 1 }).row.detail).toMatch(
    /^killed by .* in Guardroom/,
  );
  expect([wins(fighter), wins(dodger)]).toEqual([
    expect.toSatisfy((count) => count > 10 && count < 90),
    expect.toSatisfy((count) => count >= 95),
  ]);
});

test.each(PAGES)("the links, commands and flags in %s exist", (page) => {
  const text = readText(page);
  const links = [...text.matchAll(/\]\(([^)#]+)[^)]*\)/g)].map(([, path]) => path);
  expect(links.filter((path) => !URL.canParse(path) && !existsSync(join(dirname(page), path)))).toEqual([]);

  const { commands } = createProgram();
  for (const [line, name] of text.matchAll(/(?<=`|```sh\n[^`]*)btlab ([a-z]+)[^`\n]*/g)) {
    const flags = commands
      .find((command) => command.name() === name)
      ?.options.flatMap(({ long, short }) => [long, short]);
    expect(flags?.concat(name)).toEqual(expect.arrayContaining([name, ...(line.match(/--[a-z-]+/g) ?? [])]));
  }
});

test("every command is listed under those who use it, and its help has an example that it accepts", async () => {
  const folder = scratch();
  expect((await folder.btlab("--help")).stdout).toMatch(
    /students[^]*\n  run [^]*instructors[^]*\n  grade [^]*researchers[^]*developers/,
  );
  for (const name of createProgram().commands.map((command) => command.name())) {
    const examples = (await folder.btlab(name, "--help")).stdout.match(/(?<=^  btlab ).*/gm);
    for (const example of examples) {
      const [program, action] = [createProgram(), vi.fn<() => void>()];
      program.commands.find((command) => command.name() === name).action(action);
      await program.parseAsync(example.split(" "), { from: "user" });
      expect(action, example).toHaveBeenCalledOnce();
    }
  }
});
