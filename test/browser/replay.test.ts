import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { digest } from "../../src/base/digest.ts";
import { recordReplay } from "../../src/game/replay.ts";
import { loadBot, loadLevels } from "../../src/index.ts";
import { scratch } from "../support/files.ts";
import { playOne } from "../support/runner.ts";
import { expectSoon, node, open } from "./page.ts";

async function openReplay(folder, ...words) {
  expect((await folder.btlab("replay", ...words, "--out", "r.html")).status).toBe(0);
  return open(pathToFileURL(folder.path("r.html")).href);
}

const clock = (page) => page.locator(".clock").textContent();

describe("a replay", () => {
  test.each(["student", "sidestepper"])("of %s ends in the same state as in Node, and as its CSV row", async (name) => {
    const folder = scratch();
    const page = await openReplay(folder, name, "--level", "level-1", "--seed", "4");
    const request = { bot: await loadBot(name), level: (await loadLevels(["level-1"]))[0], seed: 4 };
    const { row, recording } = await playOne({ ...request, observe: { recording: true } });

    await page.keyboard.press("End");
    await expectSoon(() => clock(page)).toContain(`tick ${row.ticks}`);
    expect(await page.locator("[data-gauge=health]").textContent()).toBe(String(row.health));
    expect(await page.locator(".ending").getAttribute("data-state-hash")).toBe(
      digest([row.reward, recordReplay({ ...request, recording }).frames.at(-1)]),
    );
    expect(statSync(folder.path("r.html")).size).toBeLessThan(2_000_000);
  });

  test("of an enemy opens on that enemy's tree", async () => {
    const page = await openReplay(
      scratch(),
      "warden",
      "--enemy",
      "overlord",
      "--level",
      "arena",
      "--against",
      "sidestepper",
    );
    await page.keyboard.press("End");
    await expectSoon(() => page.locator(".ending").textContent()).toMatch(/^warden lost[^]*sidestepper on arena/);
    expect(await page.locator(".mind").textContent()).toContain("AimedShot");
  });

  test("from a tournament plays to its end, with no tree", async () => {
    const folder = scratch();
    await folder.btlab("tournament", "student", "--levels", "search-1", "--seeds", "1", "--out", "t");
    const page = await open(pathToFileURL(folder.path("t/public/matches/1.html")).href);
    await page.keyboard.press("End");
    await expectSoon(() => clock(page)).toContain(`tick ${folder.csv("t/episodes.csv")[0].ticks}`);
    expect(await page.locator(".mind").count()).toBe(0);
  });

  test("plays, steps, jumps to a node, folds, and shows an enemy's tree, by the keyboard too", async () => {
    const page = await openReplay(scratch(), "student");
    for (const key of ["ArrowRight", "Shift+ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await expectSoon(() => clock(page)).toContain("tick 20");
    await page.keyboard.press("Space");
    await expectSoon(() => clock(page)).not.toContain("tick 20");

    await node(page, "/1").click();
    await page.keyboard.press("Enter");
    await expectSoon(() => node(page, "GetGun/1").count()).toBe(0);
    for (const key of ["Enter", "ArrowDown", "ArrowDown", "ArrowDown", "n"])
      await page.keyboard.press(key, { delay: 50 });
    await expectSoon(() => page.locator("[aria-selected=true]").textContent()).toBe("✓MoveToClosestGun");

    // The whole map is 63 tiles and a margin across, and the boss sleeps near (6, 16).
    await page.keyboard.press("m");
    const { width, height } = await page.locator("canvas").boundingBox();
    await page.locator("canvas").click({ position: { x: (7 * width) / 64, y: height / 2 + (5 * width) / 64 } });
    await expectSoon(() => page.locator(".tree").textContent()).toContain("AimedShot");
  });

  test("keeps a node's label as text", async () => {
    const label = "</script><img src=x onerror=alert(1)>";
    const page = await openReplay(
      scratch({ "b.yaml": JSON.stringify({ name: label, tree: { Stop: { name: label } } }) }),
      "b.yaml",
    );
    expect([
      await page.locator(".tree q").textContent(),
      await page.locator("h1").textContent(),
      await page.locator("img").count(),
    ]).toEqual([label, label, 0]);
  });
});
