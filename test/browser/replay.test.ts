import { fullRequest } from "../../src/game/play.ts";
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { digest } from "../../src/base/digest.ts";
import { recordReplay } from "../../src/game/replay.ts";
import { loadBot, loadLevels } from "../../src/index.ts";
import { scratch } from "../support/files.ts";
import { playOne } from "../support/runner.ts";
import { click, expectSoon, node, open } from "./page.ts";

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
      digest([row.reward, recordReplay(fullRequest({ ...request, recording })).frames.at(-1)]),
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

  test("says at once how it ends, plays the end and plays backward, whichever control was used last", async () => {
    const page = await openReplay(scratch(), "brawler", "--level", "level-1");
    const tick = async () => Number(/tick (\d+)/.exec(await clock(page))[1]);
    expect(await page.locator(".ending").innerText()).toContain("killed by");
    const last = Number(await page.locator(".marks .loss").getAttribute("data-tick"));
    await click(page, "See the end");
    await page.keyboard.press("Space");
    const paused = await tick();
    expect(paused).toSatisfy((at) => at >= last - 100 && at < last - 20);

    await page.getByLabel("Speed").focus();
    await page.keyboard.press("Shift+B");
    await expectSoon(tick).toBeLessThan(paused - 2);
    await page.keyboard.press("Home");
    expect(await tick()).toBe(0);
  });

  test("folds any composite, follows the acting leaf, and spells the bot's own keys as it does", async () => {
    const idle = Array(60).fill("    - sequence: [OnTrap, Stop]\n").join("");
    const text = `tree:\n  selector:\n    - fail: { Set: { key: Seen_Boss } }\n${idle}    - MoveToExit`;
    const page = await openReplay(scratch({ "b.yaml": text }), "b.yaml");
    expect(await page.locator(".blackboard dt").first().textContent()).toBe("Seen_Boss");
    const { y } = await page.locator(".node.acting", { hasText: "MoveToExit" }).boundingBox();
    expect(y).toBeLessThan(720);
    await node(page, "").locator(".fold").click();
    expect(await page.locator(".node").count()).toBe(1);
    await page.keyboard.press("Enter");
    expect(await page.locator(".node").count()).toBe(184);
  });

  test("has marks to the end of a long fight, and says why an enemy's tree rests", async () => {
    const level =
      "timeLimitSeconds: 300\nenemyDamageScale: 0.1\nlegend: { m: { enemy: zombie } }\nmap: |\n  ###########\n  #@.mmmmm.>#\n  ###########";
    const page = await openReplay(scratch({ "l.yaml": level }), "idle", "--level", "l.yaml");
    const ticks = await page
      .locator(".marks span")
      .evaluateAll((all) => all.map(({ dataset }) => Number(dataset.tick)));
    expect(ticks.at(-2) / ticks.at(-1)).toBeGreaterThan(0.97);

    const won = await openReplay(scratch(), "student");
    await won.getByLabel("Whose tree").selectOption({ index: 1 });
    expect(await won.locator(".blackboard").textContent()).toContain("asleep");
    await won.keyboard.press("End");
    expect(await won.locator(".blackboard").textContent()).toContain("defeated");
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

describe("what a replay shows of a tree", () => {
  test("the acting leaf is an action, stays between seldom ticks, and Space presses a focused button", async () => {
    const folder = scratch({
      "b.yaml":
        "tree: { sequence: [MoveToExit, { not: HasGun }, { not: UnderAttack }, Healthy] }\nsubtrees: { Healthy: { succeed: EnemyFar } }",
    });
    const page = await openReplay(folder, "b.yaml", "--level", "tutorial", "--tick-every", "4");
    await page.getByLabel("Timeline").fill("2");
    await expectSoon(() => page.locator(".node.acting .type").allTextContents()).toEqual(["MoveToExit"]);
    await page.getByRole("button", { name: "Whole map" }).focus();
    await page.keyboard.press("Space");
    expect(await page.getByRole("button", { name: "Whole map" }).getAttribute("aria-pressed")).toBe("true");
    expect(await clock(page)).toContain("tick 2");
  });

  test("an error is never folded away", async () => {
    const folder = scratch({
      "b.ts": `import { action, sequence, subtree } from "btlab";
export default sequence(sequence(subtree("Outer", sequence(subtree("Inner", action("Boom", () => { throw new Error("x"); }))))));`,
    });
    const page = await openReplay(folder, "b.ts", "--level", "tutorial");
    await expectSoon(() => page.locator(".node.error .type").allTextContents()).toEqual(["Boom"]);
  });

  test("a fold in one tree leaves another's open", async () => {
    const page = await openReplay(
      scratch({ "b.yaml": "tree: { memorySequence: [Stop, Stop] }" }),
      "b.yaml",
      "--level",
      "cover-1",
    );
    await node(page, "").locator(".fold").click();
    await page.getByLabel("Whose tree").selectOption({ index: 1 });
    await expectSoon(() => node(page, "").getAttribute("aria-expanded")).toBe("true");
  });
});
