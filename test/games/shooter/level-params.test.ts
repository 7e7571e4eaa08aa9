import { describe, expect, test } from "vitest";
import { dealLevel } from "../../../src/games/shooter/deal.ts";
import { check, levelHash, loadLevels, shooter } from "../../../src/index.ts";
import { levelFile, withLevelParams } from "../../../src/load/level-file.ts";
import { scratch } from "../../support/files.ts";

const corridor = (row, rest) =>
  `map: |\n  ${"#".repeat(row.length + 2)}\n  #${row}#\n  ${"#".repeat(row.length + 2)}\n${rest}\n`;
const load = (text, others = {}, reference = "l.yaml") =>
  loadLevels([reference], scratch({ "l.yaml": text, ...others }).path());
const TIERED = corridor(
  "@.e.>",
  `timeLimitSeconds: $limit
params: { limit: 7 }
tiers: { hits: [10, 20, 30] }
legend: { e: { enemy: ogre } }
enemies: { ogre: { health: $hits, tree: { Wait: { seconds: $limit } } } }`,
);

describe("params and tiers", () => {
  test("a file holds a level for each tier, with its values in figures and in enemies' trees", async () => {
    const levels = await load(TIERED);
    expect(
      levels.map(({ name, timeLimitSeconds, enemies: [{ kind }] }) => [
        name,
        timeLimitSeconds,
        kind.health,
        kind.tree.options.seconds,
      ]),
    ).toEqual([
      ["l-1", 7, 10, 7],
      ["l-2", 7, 20, 7],
      ["l-3", 7, 30, 7],
    ]);
  });

  test("they match in any spelling, and a level's hash is that of the values written out", async () => {
    const respelt = TIERED.replace("params", "PARAMS")
      .replace("tiers", "Tiers")
      .replace("$hits", "$HITS")
      .replaceAll("\n", "\r\n");
    const written = TIERED.replace(/^(params|tiers).*\n/gm, "")
      .replaceAll("$limit", "7")
      .replace("$hits", "20");
    expect(levelHash((await load(respelt))[1])).toBe(levelHash((await load(written))[0]));
  });

  test("an enemy's own param hides the level's, and may be given one", async () => {
    const [{ enemies }] = await load(TIERED.replace("health:", "params: { limit: $hits }, health:"));
    expect(enemies[0].kind.tree.options.seconds).toBe(10);
  });

  test("a name, and any text in a level with no params, may start with a dollar sign", async () => {
    expect((await load(`name: $cash\n${TIERED}`))[0].name).toBe("$cash-1");
    expect((await load(corridor("@k>", "legend: { k: { key: $cash } }")))[0].pickups[0].key).toBe("$cash");
  });

  test.each([
    ["l.yaml:2", ["l-2"]],
    ["l.yaml:2..3", ["l-2", "l-3"]],
    ["Dodge_10", ["dodge-10"]],
    ["dodge-9..10,dodge-10", ["dodge-9", "dodge-10"]],
  ])("%s names %j", async (reference, names) => {
    expect((await load(TIERED, {}, reference)).map(({ name }) => name)).toEqual(names);
  });

  test("a folder of the user's own levels keeps the name trials", async () => {
    expect((await load("", { "trials/mine.yaml": corridor("@>", "") }, "trials")).map(({ name }) => name)).toEqual([
      "mine",
    ]);
  });

  test.each([
    [
      "a misspelt param",
      TIERED.replace("$hits", "$hit"),
      "l.yaml",
      /l.yaml:9:28: .*unknown param "hit". Did you mean hits\?$/,
    ],
    ["uneven tiers", TIERED.replace("30]", "30], more: [1]"), "l.yaml", /:7:30: .*more has 1 value, but hits has 3/],
    [
      "a tier that is not a list",
      TIERED.replace("[10, 20, 30]", "10"),
      "l.yaml",
      /:7:10: .*must list a value for each tier/,
    ],
    ["a name in both", TIERED.replace("limit: 7", "limit: 7, hits: 1"), "l.yaml", /under params too/],
    [
      "a value out of range in one tier",
      TIERED.replace("30]", "0]"),
      "l.yaml",
      /:9:28: .*health must be at least 1, not 0.$/,
    ],
    ["a tier that it lacks", TIERED, "l.yaml:4", /l has the tiers 1 to 3, so it has no tier 4/],
    ["a tier of a plain level", corridor("@>", ""), "l.yaml:1", /has no tiers/],
    ["a trial's eleventh tier", "", "dodge-11", /dodge has the tiers 1 to 10/],
    ["a misspelt trial", "", "dogde", /Did you mean dodge\?/],
  ])("%s is refused, once", async (_, text, reference, message) => {
    const error = await load(text, {}, reference).catch((thrown) => thrown);
    expect(error.diagnostics).toHaveLength(1);
    expect(error.message).toMatch(message);
  });

  test("check warns once of a param that nothing uses", async () => {
    const warnings = await check(
      scratch({ "l.yaml": TIERED.replace("limit: 7", "limit: 7, spare: 1") }).path("l.yaml"),
    );
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('"spare" is never used')]);
  });

  test("other values change only the levels that have the param", async () => {
    const levels = withLevelParams(shooter, await load(TIERED, {}, "l.yaml:2,tutorial"), { LIMIT: 9 });
    expect(levels.map(({ name, timeLimitSeconds }) => [name, timeLimitSeconds === 9])).toEqual([
      ["l-2 (limit=9)", true],
      ["tutorial", false],
    ]);
    expect(levels[0].enemies[0].kind.health).toBe(20);
  });

  test("the command line and experiments set them, and a manifest repeats that", async () => {
    const folder = scratch({
      "l.yaml": TIERED,
      "e.yaml":
        "bots: idle\nseeds: 1\nlevels: [l.yaml:1, { level: l.yaml:1, params: { limit: 2 } }, { level: l.yaml:1, name: brief, params: { limit: 1 } }]",
    });
    const lengths = (file) => folder.csv(file).map(({ level, seconds }) => `${level} ${seconds}`);
    await folder.btlab(
      "run",
      "idle",
      "--levels",
      "l.yaml:3",
      "--level-param",
      "limit=3",
      "--seeds",
      "1",
      "--out",
      "r.csv",
    );
    expect(lengths("r.csv")).toEqual(["l-3 (limit=3) 3"]);
    expect((await folder.attempt("show", "l.yaml:3", "--level-param", "limt=3")).stderr).toMatch(
      /unknown level param "limt". Did you mean limit\?/,
    );
    await folder.btlab("experiment", "e.yaml", "--out", "first");
    await folder.btlab("experiment", "first/manifest.json", "--out", "second");
    expect(lengths("second/episodes.csv")).toEqual(["l-1 7", "l-1 (limit=2) 2", "brief 1"]);
  });
});

describe("enemy and gun files", () => {
  const FILES = {
    "parts/Ogre.yaml":
      "health: 50\nspawn_radius: 0\nparams: { nap: 1, spare: 5 }\ntree: { sequence: [Wait: { seconds: $nap }, Wait: { seconds: $spare }] }",
    "parts/bow.yaml": "{ damage: 3, cooldownSeconds: 1, magazine: 1, reserve: 9, reloadSeconds: 1 }",
  };

  test("the legend and startWith name them from the level's folder", async () => {
    const [level] = await load(
      corridor("@.e.>", "startWith: [pistol, parts/bow.yaml]\nlegend: { e: { enemy: parts/Ogre.yaml } }"),
      FILES,
    );
    expect([
      level.enemies[0].kind.name,
      level.enemies[0].kind.health,
      level.startWith.map(({ damage }) => damage),
    ]).toEqual(["ogre", 50, [10, 3]]);
  });

  test("from takes the keys and params that are left out", async () => {
    const rest =
      "legend: { e: { enemy: giant }, z: { enemy: ghoul } }\nenemies:\n  giant: { From: parts/Ogre.yaml, spawnRadius: 1, params: { NAP: 2 } }\n  ghoul: zombie";
    const [giant, ghoul] = (await load(corridor("@.e.z.>", rest), FILES))[0].enemies.map(({ kind }) => kind);
    expect([giant.health, giant.spawnRadius, giant.tree.children.map(({ options }) => options.seconds)]).toEqual([
      50,
      1,
      [2, 5],
    ]);
    expect([ghoul.name, ghoul.health]).toEqual(["ghoul", 40]);
  });

  test.each([
    [
      "a summoned boss",
      "legend: { e: { enemy: x, summoned: true } }\nenemies: { x: { from: zombie, boss: true } }",
      /:5:26: .*boss cannot be summoned/,
    ],
    ["a missing file", "legend: { e: { enemy: ogre.yaml } }", /l.yaml:5:23: .*no enemy file .*ogre.yaml/],
    ["a fault in the file", "legend: { e: { enemy: parts/bow.yaml } }", /bow.yaml:1:3: .*unknown key "damage"/],
    [
      "a misspelt base",
      "legend: { e: { enemy: x } }\nenemies: { x: { from: zombi } }",
      /:6:23: .*Did you mean zombie\?/,
    ],
    [
      "a misspelt param of the base",
      "legend: { e: { enemy: x } }\nenemies: { x: { from: parts/Ogre.yaml, params: { napp: 1 } } }",
      /:6:50: .*Did you mean nap\?/,
    ],
    [
      "a bad figure over a base",
      "legend: { e: { enemy: x } }\nenemies: { x: { from: zombie, health: -1 } }",
      /l.yaml:6:39: .*at least 1/,
    ],
    [
      "two enemies of one name",
      "legend: { e: { enemy: ogre }, f: { enemy: parts/Ogre.yaml } }\nenemies: { ogre: zombie }",
      /another enemy in this level is called "ogre"/,
    ],
    [
      "armour against no gun",
      "legend: { e: { enemy: x } }\nenemies: { x: { from: zombie, armour: { pistl: 1 } } }",
      /Did you mean pistol\?/,
    ],
  ])("%s is refused with its place", async (_, rest, message) => {
    await expect(load(corridor("@.e.>", rest), FILES)).rejects.toThrow(message);
  });
});

test.each([
  ["{ enemy: shaman }", /ticks Summon, but/],
  ["{ enemy: imp, summoned: true }", /never appears/],
])("check warns of %s alone in a room", async (entry, message) => {
  const [warning] = await check(scratch({ "l.yaml": corridor("@.e.>", `legend: { e: ${entry} }`) }).path("l.yaml"));
  expect(warning).toMatchObject({ at: { line: 3, column: 6 }, message: expect.stringMatching(message) });
});

describe("what the seed chooses", () => {
  test("it fills that many tiles, and every tile and exit comes up", async () => {
    const [level] = await load(corridor("@hhhh.xx", "legend: { h: { health: 1, pick: 2 }, x: { exit: true } }"));
    const dealt = Array.from({ length: 60 }, (_, seed) => dealLevel(level, seed));
    expect(new Set(dealt.map(({ pickups }) => pickups.map(({ x }) => x).join("")))).toEqual(
      new Set(["23", "24", "25", "34", "35", "45"]),
    );
    expect(new Set(dealt.map(({ exit }) => exit.x))).toEqual(new Set([7, 8]));
  });

  test("pick 0 leaves none", async () => {
    expect((await load(corridor("@h>", "legend: { h: { health: 1, pick: 0 } }")))[0].pickups).toEqual([]);
  });

  test.each([
    ["more than there are", "@h>", "legend: { h: { health: 1, pick: 2 } }", /pick is 2, but .* only 1 tile/],
    ["a trap", "@^^>", "legend: { ^: { trap: 1, pick: 1 } }", /only enemies and pickups/],
    [
      "a key that may be behind its door",
      "@kKk>",
      "legend: { k: { key: red, pick: 1 }, K: { door: red } }",
      /:3:7: .*behind its own door/,
    ],
    ["a gun that may be in another room", "@p+p>", "legend: { p: { gun: pistol, pick: 1 } }", /within one room/],
    ["an exit that may be out of reach", "@x#x", "legend: { x: { exit: true } }", /:3:7: .*exit cannot be reached/],
    ["both kinds of exit", "@x>", "legend: { x: { exit: true } }", /needs no >/],
  ])("%s is refused", async (_, row, rest, message) => {
    await expect(load(corridor(row, rest))).rejects.toThrow(message);
  });
});

test.for([false, true])(
  "level 2 and each trial read back as the same level when printed (whole: %s)",
  async (isWhole) => {
    const levels = await loadLevels(["level-2", "trials-7"]);
    const folder = scratch(
      Object.fromEntries(levels.map((level, index) => [`${index + 10}.yaml`, levelFile(shooter, level, isWhole)])),
    );
    expect((await loadLevels([folder.path()])).map(levelHash)).toEqual(levels.map(levelHash));
  },
);
