import fc from "fast-check";
import { expect, test } from "vitest";
import { OvertimeError } from "../../src/base/errors.ts";
import { loadBot } from "../../src/index.ts";
import { everyEpisode, Runner } from "../../src/run/runner.ts";
import { withBackstop } from "../../src/sandbox/backstop.ts";
import { scratch } from "../support/files.ts";
import { botOf, tinyLevel } from "../support/game.ts";
import { inlineRunner, playOne } from "../support/runner.ts";

const level = tinyLevel("######\n#@..>#\n######", { timeLimitSeconds: 1 });

const scriptOf = (body) => `import { action, MoveToExit, sequence } from "btlab";
let kept;
export default sequence(action("Think", () => { if (kept) return; kept = []; ${body} }), MoveToExit);`;
const botThat = (body) => loadBot(scratch({ "bot.ts": scriptOf(body) }).path("bot.ts"));

let newEngines = 0;

/** Code that has not been met before gets an engine that has not been used. */
function playOnNewEngine({ lineup: { player }, ...request }) {
  const script = { ...player.script, code: player.script.code + " ".repeat(++newEngines) };
  return playOne({ ...request, lineup: { player: { ...player, script } } });
}

test.each(["7", "Math.random()"])(
  "a restored engine plays as a new one, after top-level code that takes %s",
  async (first) => {
    const text = `import { action } from "btlab";
    const seen = [${first}];
    export default action("Tell", (me) => { if (seen.push(me.seconds + Math.random()) > 2) throw seen.join(); });`;
    const bot = await loadBot(scratch({ "bot.ts": text }).path("bot.ts"));
    const requests = [...everyEpisode([bot], [level], { first: 0, count: 4 }).requests];
    const alone = [];
    for (const request of requests) alone.push(await playOnNewEngine(request));
    expect(new Set(alone.map(({ row }) => row.detail)).size).toBe(4);
    expect(await inlineRunner().playAll(requests)).toEqual(alone);
  },
);

const BODIES = [
  "kept = new ArrayBuffer(45 << 20);",
  "try { new ArrayBuffer(100 << 20); } catch { kept = new ArrayBuffer(30 << 20); }",
  "try { for (;;) kept.push(new ArrayBuffer(1 << 19)); } catch {} const count = kept.length; kept = []; throw count;",
  "for (let i = 0; i < 9; i++) kept[i % 2] = new ArrayBuffer(Math.floor(Math.random() * (24 << 20)));",
  "if (Math.random() < 0.7) new ArrayBuffer(1 << 27);",
  "if (Math.random() < 0.5) throw new Error(String(globalThis.seen)); globalThis.seen = 1;",
  "if (Math.random() < 0.3) for (;;);",
];

test(
  "for bots that allocate, throw and loop, a row is the same alone, in any batch and in any order",
  { tags: "workload" },
  async () => {
    const requests = [];
    for (const body of BODIES)
      requests.push(...everyEpisode([await botThat(body)], [level], { first: 0, count: 5 }).requests);
    const alone = new Map();
    for (const request of requests) alone.set(request, await playOnNewEngine(request));
    expect([...alone.values()].map(({ row }) => row.detail)).toEqual(
      expect.arrayContaining([
        "",
        ...[/64 MiB/, /budget of work/, /threw \d+$/, /undefined$/].map((detail) => expect.stringMatching(detail)),
      ]),
    );
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(requests, { minLength: 2, maxLength: 10 }), async (batch) => {
        expect(await inlineRunner().playAll(batch)).toEqual(batch.map((request) => alone.get(request)));
      }),
      { numRuns: 10 },
    );
  },
);

test("a bot that fails on its first seeds is still played on every other", { tags: "workload" }, async () => {
  const bot = await botThat("if (Math.random() > 0.25) new ArrayBuffer(1 << 27);");
  const outcomes = (
    await inlineRunner().playAll([...everyEpisode([bot], [level], { first: 0, count: 40 }).requests])
  ).map(({ row }) => row.outcome);
  const first = outcomes.findIndex((_, seed) => !outcomes.slice(seed, seed + 3).includes("win"));
  const later = await inlineRunner().playAll([...everyEpisode([bot], [level], { first, count: 40 - first }).requests]);
  expect(later.map(({ row }) => row.outcome)).toEqual(outcomes.slice(first));
  expect(outcomes.slice(first)).toContain("win");
});

test("on a pool's thread, deep recursion always meets the sandbox's own limit, which the bot can catch", async () => {
  const folder = scratch({
    "bot.ts": scriptOf('try { (0, eval)("(".repeat(1e5)); } catch {}'),
    "l.yaml": "map: |\n  #####\n  #@.>#\n  #####",
  });
  expect((await folder.spawn("replay", "bot.ts", "--level", "l.yaml")).stdout).toContain("won in");
});

const sleep = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

test("the backstop stops work that uses up the processor, but not work that was only kept waiting", async () => {
  await expect(
    withBackstop(
      0,
      () => {
        for (;;);
      },
      0.05,
    ),
  ).rejects.toThrow(OvertimeError);
  let attempts = 0;
  expect(await withBackstop(0, () => [++attempts === 1 && sleep(5000), "done"][1], 0.5)).toBe("done");
  expect(attempts).toBe(2);
});

test("an episode that had to be stopped is never a row, and the error names it", async () => {
  const play = async ({ requests }) => ({
    results: requests.slice(0, 2),
    cpuSeconds: 0,
    stopped: { by: "overtime", reason: "it was stuck" },
  });
  const batch = everyEpisode([botOf("Stop")], [level], { first: 5, count: 4 });
  await expect(new Runner({ capacity: 1, play }).playAll([...batch.requests])).rejects.toThrow(
    "bot on tiny, seed 7: it was stuck",
  );
});

test("a batch that takes too long is given up early, and the others are played", { tags: "workload" }, async () => {
  const batches = [await botThat("for (;;);"), botOf("MoveToExit")].map((bot, index) =>
    everyEpisode([bot], [level], { first: 0, count: [1e4, 3][index] }),
  );
  let chunks = 0;
  const outcomes = [];
  for await (const outcome of inlineRunner(() => chunks++).playEach(
    batches.map((batch) => ({ ...batch, account: { limitSeconds: 0.5, spentSeconds: 0 } })),
  ))
    outcomes.push(outcome);
  expect(outcomes).toMatchObject([expect.any(OvertimeError), { length: 3 }]);
  expect(chunks).toBeLessThan(100);
});
