import { fullRequest } from "../../src/game/play.ts";
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { botHash } from "../../src/game/bot.ts";
import { playEpisode } from "../../src/game/play.ts";
import { botFile } from "../../src/game/read-bot.ts";
import { replayed } from "../../src/game/recording.ts";
import { loadBot, loadLevels, play } from "../../src/index.ts";
import { scratch } from "../support/files.ts";
import { botOf, hallWith, tinyLevel } from "../support/game.ts";
import { playOne } from "../support/runner.ts";

const [tutorial] = await loadLevels(["tutorial"]);
const hall = tinyLevel(hallWith({ p: [2, 0], d: [5, 0] }), { timeLimitSeconds: 5 });
const IMPORTS = 'import * as b from "btlab";\n';

const load = (code, others = {}) => loadBot(scratch({ "bot.ts": IMPORTS + code, ...others }).path("bot.ts"));
const acting = (body, top = "") => load(`${top}\nexport default b.action("Act", (me, orders) => {\n${body}\n});`);
const rowOf = async (bot, seed = 0, level = hall) => (await playOne({ bot, level, seed })).row;

test("a tree made with the builders is the same bot as its YAML, and needs no sandbox", async () => {
  const bot = await load(
    `export default b.selector(b.subtree("Heal", b.sequence(b.HealthLow({ below: 0.3 }), b.Stop)), b.cooldown({ seconds: 1 }, b.not(b.Shoot())));`,
  );
  expect(botHash(bot)).toBe(
    botHash(
      botOf(
        "{selector: [{sequence: [{HealthLow: {below: 0.3}}, Stop]}, {cooldown: {seconds: 1, child: {not: Shoot}}}]}",
      ),
    ),
  );
  expect(bot.script).toBeUndefined();
});

test("a custom leaf senses and orders as the built-in ones do", async () => {
  const custom = await acting(`
    const gun = me.pickups.find((pickup) => pickup.kind === "gun");
    if (gun) return orders.reach(gun);
    if (me.enemies.length > 0) return orders.target(me.enemies[0]) && orders.shoot();
    return orders.moveTo(13.5, 1.5);`);
  const builtIn = botOf("{selector: [MoveToClosestGun, {sequence: [TargetClosestEnemy, Shoot]}, MoveToExit]}");
  expect({ ...(await rowOf(custom)), bot_hash: "" }).toEqual({
    ...play({ bot: builtIn, level: hall, seed: 0 }).row,
    bot_hash: "",
    outcome: "win",
  });
});

test("a running action is halted when it is abandoned", async () => {
  const bot = await load(
    `export default b.timeout({ seconds: 0.1 }, b.action("Go", () => "running", () => { throw new Error("halted"); }));`,
  );
  expect(await rowOf(bot)).toMatchObject({ ticks: 2, detail: "bot.ts:2: Error: halted" });
});

describe("a fault is that episode's error, with the student's own file and line", () => {
  test.each([
    ["a throw", "me.enemies[9].x;", /^bot.ts:4: TypeError/],
    ["an endless loop", "for (;;);", /^bot.ts:\d: it used up its budget/],
    ["one that catches everything", "for (;;) try { orders.stop(); } catch {}", /used up its budget/],
    [
      "a memory blow-up",
      "const all = []; for (;;) all.push(new Array(1e5).fill(1));",
      /^bot.ts:4: it used up its 64 MiB/,
    ],
    ["many small allocations", "const all = []; for (;;) all.push({ a: [1] });", /^bot.ts:\d: it used up its/],
    ["endless recursion", "const f = () => 1 + f(); f();", /^bot.ts:4: stack overflow/],
    ["recursion in a built-in", 'JSON.parse("[".repeat(1e6));', /stack/],
    ["a wrong result", "return 7;", /^bot.ts:3: Act must return/],
    ["the clock", "Date.now();", /^bot.ts:4: .*no clock/],
    ["the network", 'fetch("x");', /fetch.* is not defined/],
    ["runaway text", 'throw new Error("x".repeat(1e6));', /^bot.ts:4: Error: x{100,200}…$/],
  ])("%s", async (_, body, detail) => {
    expect(await rowOf(await acting(body))).toMatchObject({ outcome: "error", detail: expect.stringMatching(detail) });
    expect((await rowOf(await acting("orders.moveTo(13.5, 1.5);"))).outcome).toBe("win");
  });

  test("in a file that it imports", async () => {
    const bot = await load('import { boom } from "./lib/help.js";\nexport default b.condition("C", boom);', {
      "lib/help.ts": "\n\nexport function boom(): boolean {\n  throw new Error('no');\n}",
    });
    expect((await rowOf(bot)).detail).toBe("lib/help.ts:4: Error: no");
  });
});

test("nothing carries over between episodes, and Math.random is the bot's stream", async () => {
  const bot = await acting("throw new Error(`${++(globalThis.runs ??= { n: 0 }).n} ${Math.random()}`);");
  const details = [await rowOf(bot, 1), await rowOf(bot, 2), await rowOf(bot, 1)].map(({ detail }) => detail);
  expect(details).toEqual([
    expect.stringMatching(/Error: 1 0\.\d+$/),
    expect.not.stringContaining(details[0]),
    details[0],
  ]);
});

test("wild arguments are refused, and do no harm", async () => {
  const bot = await acting(`
    const answers = [NaN, -1, 1e300, Infinity, "x"].flatMap((n) => [orders.moveTo(n, 2), orders.moveTo(2, n), me.sees(2, n), me.canStand(n, n), orders.avoid({ id: n })]);
    throw new Error(String(answers.some(Boolean) || orders.moveTo(0.5, 0.5)));`);
  expect((await rowOf(bot)).detail).toMatch(/Error: false$/);
});

describe("loading", () => {
  test.each([
    ['import "node:fs";', /bot.ts:2:8: error: cannot import "node:fs"/],
    ['import "../outside.ts";', /cannot import "..\/outside.ts"/],
    ['import "./nowhere.ts";', /cannot find/],
    ['import { Shot } from "btlab"; export default Shot;', /bot.ts:2:10: error: btlab has no "Shot"/],
    ["const = 1;", /bot.ts:2:7: error/],
    ["b.Stop();", /no default export/],
    ["export default 3;", /expected a node/],
    ["for (;;);\nexport default b.Stop;", /used up its budget/],
    ["export default b.selector(\n  b.HealthLow({ below: 30 }));", /bot.ts:3:1: error: below must be a fraction/],
    ['export default b.condition("sequence", () => true);', /name "sequence" is taken/],
  ])("%s is refused", async (code, message) => {
    await expect(load(code)).rejects.toThrow(message);
  });

  test.skipIf(process.platform === "win32")("a link cannot lead out of the bot's folder", async () => {
    const folder = scratch({
      "secret.json": "1",
      "bot/bot.ts": `${IMPORTS}import secret from "./link.json"; export default b.Wait({ seconds: secret });`,
    });
    symlinkSync(folder.path("secret.json"), folder.path("bot/link.json"));
    await expect(loadBot(folder.path("bot/bot.ts"))).rejects.toThrow(/cannot find/);
  });

  test.each(["mine.ts", "bot-1.ts", "100%.ts", "a #1 é?*.mts", "index.js"])(
    "a bot called %s has the same hash",
    async (name) => {
      const code = (part) => `${IMPORTS}import holds from "./${part}";\nexport default b.condition("C", holds);`;
      const helper = "export default () => {\n  throw new Error('no');\n};";
      const folder = scratch({
        [`a/${name}`]: code("50%.ts"),
        "a/50%.ts": helper,
        "b/bot.ts": code("part"),
        "b/part.ts": helper,
      });
      const [renamed, plain] = [await loadBot(folder.path(`a/${name}`)), await loadBot(folder.path("b/bot.ts"))];
      expect(botHash(renamed)).toBe(botHash(plain));
      expect([renamed.script.leaves[0].where, (await rowOf(renamed)).detail]).toEqual([
        `${name}:3`,
        "50%.ts:2: Error: no",
      ]);
    },
  );

  test("a missing export names the file that lacks it", async () => {
    await expect(
      load('import { x } from "./help.ts"; export default x;', { "help.ts": "export const y = 1;" }),
    ).rejects.toThrow('No matching export in "help.ts" for import "x"');
  });

  test("a bot's copy, and the same code with other comments, have its hash", async () => {
    const bot = await loadBot("sidestepper");
    expect(botHash(await loadBot(scratch({ "copy.js": botFile(bot).text }).path("copy.js")))).toBe(botHash(bot));
    expect(botHash(await acting("// a note\n\norders.stop();"))).toBe(botHash(await acting("orders.stop();")));
  });
});

test("a recording replays the shipped example without its code", async () => {
  const request = { bot: await loadBot("sidestepper"), level: tutorial, seed: 3 };
  const { recording, ...result } = await playOne({ ...request, observe: { recording: true } });
  expect(result.row.outcome).toBe("win");
  expect(playEpisode(fullRequest(request), replayed(JSON.parse(JSON.stringify(recording))))).toEqual(result);
});

test("a level's hash covers the enemies' names, which a bot's code can read", async () => {
  const bot = await acting('return me.enemies[0].kind === "imp" && orders.moveTo(13.5, 1.5);');
  const levelWith = (name) =>
    tinyLevel(hallWith({ x: [-4, 0] }), {
      timeLimitSeconds: 5,
      legend: { x: { enemy: name } },
      enemies: { [name]: { health: 1, tree: "Success" } },
    });
  const [imp, elf] = [await rowOf(bot, 0, levelWith("imp")), await rowOf(bot, 0, levelWith("elf"))];
  expect([imp.outcome, elf.outcome]).toEqual(["win", "timeout"]);
  expect(imp.level_hash).not.toBe(elf.level_hash);
});
