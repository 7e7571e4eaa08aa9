import { matchupsOn, PLAYER } from "../support/game.ts";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { loadLevels } from "../../src/index.ts";
import { serveStudio } from "../../src/studio/server/server.ts";
import { scratch } from "../support/files.ts";
import { payloadOf } from "../support/pages.ts";

test("show draws a tree with its counts, as text and as SVG", async () => {
  const folder = scratch({ "b.yaml": "tree: {selector: [{Stop: {name: <b>}}, {HealthLow: {below: 0.2}}]}" });
  expect((await folder.btlab("show", "b.yaml", "--levels", "tutorial", "--seeds", "1", "--out", "t.svg")).stdout)
    .toContain(`
selector                     3,600 ticks: S 100%
├─ Stop "<b>"                3,600 ticks: S 100%
└─ HealthLow { below: 0.2 }  never ticked
`);
  expect(folder.read("t.svg")).toContain("Stop &quot;&lt;b>&quot;");
});

test("show draws a level, and writes it as a file that loads", async () => {
  const folder = scratch();
  expect((await folder.btlab("show", "tutorial", "--out", "l.yaml")).stdout).toMatch(
    /7 rooms[^]*#\.\.@\.\.\.\.\+[^]*gun: pistol/,
  );
  expect((await folder.btlab("check", "l.yaml")).stdout).toBe("l.yaml: ok\n");
});

test("replay says what dealt the damage, or where the bot stalled and on which nodes", async () => {
  const folder = scratch({ "b.yaml": "tree:\n  selector:\n    - MoveToClosestGun\n    - Stop" });
  expect((await folder.btlab("replay", "brawler", "--level", "level-1")).stdout).toMatch(
    /killed by \w+ in .*\nThe last \d+ damage came from [^]*\nDamage taken: \w+ \d+,/,
  );
  expect((await folder.btlab("replay", "b.yaml")).stdout).toMatch(
    /out of time in Armoury.*\n.*\n.*stood still.\nIn the last 10 s its tree ran Stop \(100% of ticks\)/,
  );
  expect(readdirSync(folder.path("results"))).toEqual(["b-tutorial-0.html", "brawler-level-1-0.html"]);
});

test("the studio's server answers only its own page, and writes only its own file", async () => {
  const folder = scratch();
  const { server, url } = await serveStudio(
    PLAYER,
    { path: folder.path("bot.yaml"), template: "tree: Stop" },
    matchupsOn(...(await loadLevels(["tutorial"]))).map((matchup) => matchup.toData()),
  );
  onTestFinished(() => void server.close());
  const ask = (address, method, headers = {}) =>
    new Promise((resolve) => {
      request(address, { method, headers: { "If-Match": "", ...headers } }, (response) =>
        resolve(response.resume().statusCode),
      ).end(method === "PUT" ? "tree: Shoot" : undefined);
    });

  expect(server.address().address).toBe("127.0.0.1");
  expect(await ask(url, "GET", { Host: "other.test" })).toBe(403);
  expect(await ask(`${url}file`, "PUT", { Origin: "http://other.test" })).toBe(403);
  expect([
    await ask(new URL("/", url), "GET"),
    await ask(new URL("/file", url), "PUT"),
    await ask(`${url}other.yaml`, "PUT"),
  ]).toEqual([404, 404, 404]);
  expect(readdirSync(folder.path())).toEqual([]);
  expect([await ask(url, "GET"), await ask(`${url}file`, "PUT"), folder.read("bot.yaml")]).toEqual([
    200,
    200,
    "tree: Shoot",
  ]);
});

test("--hide-others keeps a hidden enemy's own words out of the page", async () => {
  const folder = scratch({
    "secret.yaml": `role: enemy
tree: { sequence: [Set: { key: trade_secret }, FindTarget: { within: 100 }, AttackTarget: { damage: 100, seconds: 0, reach: 100 }] }`,
  });
  const words = [
    "replay",
    "idle",
    "--level",
    "distance-1",
    "--seat",
    "duelist=secret.yaml",
    "--hide-others",
    "--out",
    "r.html",
  ];
  expect((await folder.btlab(...words)).stdout).toMatch(/came from duelist \(trade.?secret\)/);
  expect(payloadOf(folder.read("r.html"))).not.toMatch(/trade.?secret/);
});
