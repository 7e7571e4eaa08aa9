import { parse } from "devalue";
import { expect, test } from "vitest";
import { payloadOf } from "../support/pages.ts";
import { contentsOf, scratch, shipped } from "../support/files.ts";

const CLASS = {
  "class/ann_adams/bot.yaml": shipped("bots/champion.yaml").replace("name: champion", "name: secretive"),
  "class/ann_adams/enemy.yaml": "tree: { Fire: { damage: 10, speed: 8, bullets: 3, fanDegrees: 17 } }",
  "class/bob_brown/bot.yaml": shipped("bots/brawler.yaml"),
  "class/bob_brown/enemy.yaml": "tree: Shield",
  "class/cat_clark/mine.yaml": shipped("bots/brawler.yaml"),
  "class/dan_davis/bot.yaml": "tree: Stop",
  "class/dan_davis/enemy.yaml": "tree: [secretive",
  "class/eve_evans/essay.pdf": "%PDF",
};
const PLAY = ["tournament", "class", "--seeds", "8", "--out", "t"];

test("every bot meets every enemy, hiding wins nothing, and broken entries stop nothing", async () => {
  const folder = scratch(CLASS);
  const { stdout } = await folder.btlab(...PLAY);
  expect(stdout).toMatch(/The best enemy is ann_adams[^]*2 entries could not play/);
  expect(
    folder.csv("t/ratings.csv").map(({ side, name, status, rank }) => `${side} ${name} ${status} ${rank}`.trim()),
  ).toEqual([
    "bot bob_brown rated 1",
    "bot cat_clark rated 1",
    "bot ann_adams rated 1",
    "bot dan_davis rated 4",
    "enemy ann_adams rated 1",
    "enemy bob_brown rated 2",
    "enemy dan_davis invalid",
    "eve_evans missing",
  ]);
  expect(folder.csv("t/matches.csv").at(-1)).toEqual({
    bot: "dan_davis",
    against: "bob_brown",
    wins: "0",
    losses: "0",
    episodes: "8",
  });
  expect(folder.csv("t/episodes.csv")).toHaveLength(3 * 2 * 8);
  const before = contentsOf(folder.path("t"));
  await folder.btlab(...PLAY);
  expect(contentsOf(folder.path("t"))).toEqual(before);
});

test("the public folder has no name and no tree, even inside its films", async () => {
  const folder = scratch(CLASS);
  await folder.btlab(...PLAY);
  const { "index.html": page, ...films } = contentsOf(folder.path("t/public"));
  const shown = [
    page,
    ...Object.values(films).flatMap((film) => [/<title>.*?</.exec(film)[0], payloadOf(film)]),
  ].join();
  expect(shown).not.toMatch(/adams|brown|clark|davis|evans|secretive|fanDegrees|Fire|Shoot|selector/);
  expect(parse(JSON.parse(payloadOf(Object.values(films)[0])).data).frames.length).toBeGreaterThan(20);
  for (const { shown_as } of folder.csv("t/ratings.csv")) expect(page).toContain(shown_as);
  await folder.btlab(...PLAY, "--names");
  expect(folder.read("t/public/index.html")).toContain("ann_adams");
});

test("a film has none of the level's own trees", async () => {
  const enemy = "ogre: { health: 9, speed: 1, tree: Secret, subtrees: { Secret: { Idle: { seconds: 0.777 } } } }";
  const level = `description: Secret\nmap: |\n  ######\n  #@.o>#\n  ######\nlegend: { o: { enemy: ogre } }\nenemies: { ${enemy} }`;
  const folder = scratch({ "pit.yaml": level });
  await folder.btlab("tournament", "--bots", "rusher", "--levels", "pit.yaml", "--seeds", "1", "--out", "t");
  const film = payloadOf(folder.read("t/public/matches/1.html"));
  expect(film).toContain("ogre");
  expect(film).not.toMatch(/Secret|0\.777/);
});

test("a stray tree for the other side changes nobody's opponents", async () => {
  const folder = scratch({
    "class/ann/enemy.yaml": "tree: Shield",
    "class/bo/enemy.yaml": "tree: TurnAround",
    "class/cy/enemy.yaml": "tree: HealthLow",
    "class/di/enemy.yaml": shipped("bots/brawler.yaml"),
  });
  const { stdout } = await folder.btlab("tournament", "class", "--seeds", "1", "--out", "t");
  expect(stdout).toContain("di: this is a bot, and most here are enemies");
  const sides = Object.fromEntries(folder.csv("t/ratings.csv").map(({ name, side }) => [name, side]));
  expect(sides).toMatchObject({ champion: "bot", ann: "enemy", bo: "enemy", cy: "enemy", di: "" });
  expect(folder.read("t/public/index.html")).toContain("had a tree for the other role");
});

test("a file that is named alone goes by its leaves, whatever it is called", async () => {
  const folder = scratch({ "sniper.yaml": "tree: Shield", "boss-killer.yaml": "tree: GunAvailable" });
  await folder.btlab("tournament", "sniper.yaml", "boss-killer.yaml", "--seeds", "1", "--out", "t");
  expect(folder.csv("t/ratings.csv").map(({ name, side }) => `${name} ${side}`)).toEqual([
    "boss-killer bot",
    "sniper enemy",
  ]);
});

test("bots alone play levels, enemies alone meet the panel, and names stay text", async () => {
  const folder = scratch({ "bots/<i>=1.yaml": shipped("bots/student.yaml"), "bots/b.yaml": "tree: Stop" });
  await folder.btlab(
    "tournament",
    "bots",
    "champion",
    "--levels",
    "tutorial",
    "arena",
    "--seeds",
    "3",
    "--names",
    "--out",
    "a",
  );
  expect(folder.csv("a/ratings.csv").map(({ wins }) => wins)).toEqual(["6", "6", "0"]);
  expect(folder.read("a/public/index.html")).toMatch(/tie for first place[^]*&lt;i>=1/);
  await folder.btlab("tournament", "--enemies", "warden", "overlord", "--seeds", "1", "--out", "b");
  expect(
    folder
      .csv("b/ratings.csv")
      .map(({ shown_as }) => shown_as)
      .toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(["brawler", "champion", "overlord", "student", "warden"]);
});

test.each([
  [[], "no bot can play"],
  [["class/eve_evans"], "no bot can play"],
  [["class", "--levels", "tutorial", "--enemy", "overlord"], 'in tutorial, unknown enemy "overlord"'],
  [["--bots", "overlord"], "an enemy's tree"],
  [["class", "--out", "class"], "other files"],
])("%j is refused", async (words, message) => {
  expect(await scratch(CLASS).attempt("tournament", ...words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
