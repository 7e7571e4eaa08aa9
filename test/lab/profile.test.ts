import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { packagePath } from "../../src/files/package-files.ts";
import { profile } from "../../src/index.ts";
import { scoreOf } from "../../src/lab/profile/scores.ts";
import { scratch } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

/** `rusher` takes between 1 and 2 s to walk it. */
const walk = (limits, description) =>
  `description: ${description}\nhint: Walk on.\ntimeLimitSeconds: $limit\ntiers: { limit: [${limits}] }\nmap: |\n  ${"#".repeat(14)}\n  #@..........>#\n  ${"#".repeat(14)}\n`;
const FILES = { "own/stroll.yaml": walk([3, 2, 2, 2], "Stroll."), "own/sprint.yaml": walk([2, 1], "Run <fast>.") };

test("it scores each skill by its tiers, and replays each one's easiest loss", async () => {
  const folder = scratch(FILES);
  const { stdout } = await folder.btlab("profile", "rusher", "idle", "--levels", "own", "--seeds", "4", "--out", "p");
  expect(
    folder
      .csv("p/profile.csv")
      .map(({ bot, skill, score, tier_2, tier_3 }) => [bot, skill, score, tier_2, tier_3].join()),
  ).toEqual([
    "rusher,sprint,50,0,",
    "rusher,stroll,100,1,1",
    "rusher,overall,75,,",
    "idle,sprint,0,0,",
    "idle,stroll,0,0,0",
    "idle,overall,0,,",
  ]);
  expect(stdout).toMatch(/^overall +75 \(\d+ to \d+\) +0 \(0 to \d+\)$/m);
  expect(stdout).toContain(
    "The weakest skill of rusher is sprint, and it wins 0% of sprint-2. The task there: Run <fast>.",
  );
  expect(folder.csv("p/episodes.csv")).toHaveLength(2 * 6 * 4);
  expect(folder.read("p/profile.html")).toMatch(
    /Run &lt;fast>\. Hint: Walk on\.[^]*<a href="replays\/1-rusher-1-sprint.html"[^]*rusher on sprint-2, seed 0: out of time/,
  );
  expect(stdout).toContain("The weakest skills of idle are sprint and stroll, which tie.");
  expect(folder.read("p/replays/2-idle-1-sprint.html")).toContain("idle on sprint-1, seed 0");
  expect(folder.read("p/replays/2-idle-2-stroll.html")).toContain("idle on stroll-1, seed 0");

  await folder.btlab("profile", "rusher", "--levels", "own/stroll.yaml", "--seeds", "1", "--out", "p");
  expect(folder.read("p/profile.html")).toContain("rusher won every episode.");
  expect(readdirSync(folder.path("p"), { recursive: true }).filter((name) => name.endsWith(".html"))).toEqual([
    "profile.html",
  ]);
});

test(
  "by default it plays the game's trials, and a TypeScript bot's replay has none of its code",
  { tags: "workload" },
  async () => {
    const folder = scratch({
      "bot.ts":
        'import { action } from "btlab";\nexport default action("Act", () => { throw new Error("Oops" + 1); });',
    });
    const { bots, errors } = await profile([folder.path("bot.ts")], {
      seeds: { first: 0, count: 1 },
      out: folder.path("p"),
      runner: inlineRunner(),
    });
    expect([bots[0].skills.length, bots[0].weakest.tier.level.name]).toEqual([11, "dodge-1"]);
    expect(errors).toEqual([expect.stringContaining("failed in 110 of 110 episodes")]);
    expect(folder.read("p/profile.html")).toContain("Oops1");
  },
);

test.each([
  [["--out", "own"], /holds other files/],
  [["--out", "p.html"], /Give --out a folder/],
  [["--game", packagePath("examples/robot/game.ts")], /has no trials of its own/],
])("%j is refused", async (flags, message) => {
  const folder = scratch({ ...FILES, "bot.yaml": "tree: Success" });
  expect(await folder.attempt("profile", "bot.yaml", ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test.each([
  ["each episode has its own luck", 0],
  ["a seed has the same luck at every tier", 1],
])("the interval nearly always holds the true score when %s", (_, sharedLuck) => {
  const random = new Random(1);
  const chances = [1, 1, 0.98, 0.96, 0.9, 0.8, 0.6, 0.4, 0.3, 0.06];
  const holds = Array.from({ length: 2000 }, () => {
    const bySeed = Array.from({ length: 20 }, () => {
      const luck = random.next();
      return chances.filter((chance) => (sharedLuck ? luck : random.next()) < chance).length / 10;
    });
    const { low, high } = scoreOf(bySeed, 200);
    return low <= 70 && 70 <= high;
  });
  expect(holds.filter(Boolean).length / 2000).toBeGreaterThan(0.94);
});
