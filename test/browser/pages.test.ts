import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { loadBot } from "../../src/batch/load-bots.ts";
import { loadLevels } from "../../src/batch/load-levels.ts";
import { shoot } from "../../src/web/film.ts";
import { scratch, shipped } from "../support/files.ts";
import { playOne } from "../support/runner.ts";
import { launch } from "./chromium.ts";

const browser = await launch();
afterAll(() => browser.close());

const expectSoon = (read) => expect.poll(read, { timeout: 30_000 });

/** A paused page. The test fails if it logs an error, or asks for anything but its own address. */
async function open(address) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 720 }, reducedMotion: "reduce" });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => request.url().startsWith(address) || request.url().startsWith("blob:") || faults.push(request.url()),
  );
  page.on("dialog", (dialog) => dialog.accept());
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

async function openReplay(folder, ...words) {
  expect((await folder.btlab("replay", ...words, "--out", "r.html")).status).toBe(0);
  return open(pathToFileURL(folder.path("r.html")).href);
}

const node = (page, id) => page.locator(`[data-id="${id}"]`).first();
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
      shoot({ ...request, recording }).stateHash,
    );
    expect(statSync(folder.path("r.html")).size).toBeLessThan(2_000_000);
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

describe("the studio", () => {
  async function serve(text) {
    const folder = scratch({ "bot.yaml": text });
    const { output } = folder.start("studio");
    const [address] = await vi.waitUntil(() => /http\S+/.exec(output.stdout), { timeout: 60_000 });
    return { folder, page: await open(address) };
  }
  const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
  const score = (page, which) => page.locator(`[data-score=${which}]`).textContent();

  test("an edit changes the outcome and the win rate, a lost seed plays, and undo takes it back", async () => {
    const { page } = await serve(shipped("bots/student.yaml"));
    await expectSoon(() => score(page, "now")).toBe("100%");
    await node(page, "/1").click();
    await page.keyboard.press("Delete");
    await expectSoon(async () => [await score(page, "now"), await score(page, "before")]).toEqual(["0%", "100%"]);
    await page.getByLabel("Seed 7: timeout").click();
    await expectSoon(() => page.locator(".ending").textContent()).toContain("seed 7: out of time in Armoury");
    await click(page, "Undo");
    await expectSoon(() => page.locator(".ending").textContent()).toContain("seed 7: won");
  });

  test("a tree is built without typing YAML, and a save round-trips with its comments and line endings", async () => {
    const { folder, page } = await serve(shipped("assignment/bot.yaml").replaceAll("\n", "\r\n"));
    await node(page, "/0").click();
    for (const name of ["Add HealthLow", "Add sequence", "Add MoveToClosestHealth"]) await click(page, name);
    await node(page, "/1/0").click();
    await page.getByLabel("below").fill("0.3");
    await page.keyboard.press("Enter");
    await node(page, "/1").click();
    await click(page, "Up");
    await page.getByLabel("The new subtree's name").fill("Heal");
    await click(page, "Extract subtree");
    await node(page, "/2").dragTo(node(page, "/0"));
    await click(page, "Save");
    await expectSoon(() => folder.read("bot.yaml")).toContain(
      "  selector:\r\n    - Heal\r\n    - MoveToExit\r\n    - GetGun\r\n",
    );
    expect(folder.read("bot.yaml")).toContain(
      "  Heal:\r\n    sequence:\r\n      - HealthLow: {below: 0.3}\r\n      - MoveToClosestHealth\r\n",
    );
    expect(folder.read("bot.yaml").match(/# .*/g)).toEqual(shipped("assignment/bot.yaml").match(/# .*/g));
    await page.reload();
    await expectSoon(() => node(page, "Heal/0").textContent()).toContain("HealthLowbelow: 0.3");
  });

  test("typed YAML is completed, checked and followed by the tree; a change on disk is not overwritten", async () => {
    const { folder, page } = await serve("tree:\n  selector:\n    - Stop");
    await page.getByRole("tab", { name: "YAML" }).click();
    await page.getByLabel("The bot as YAML").press("Control+End");
    await page.keyboard.type("\n- MoveToEx");
    await expectSoon(() => page.locator(".problems").textContent()).toContain("Did you mean MoveToExit?");
    await expectSoon(() => page.locator(".cm-lintRange-error").count()).toBe(1);
    await page.getByRole("option", { name: /MoveToExit/ }).click();
    await expectSoon(() => node(page, "/1").textContent()).toContain("MoveToExit");

    folder.write("bot.yaml", "tree: Shoot");
    await page.keyboard.press("Control+s");
    await click(page, "Load it (Undo brings yours back)");
    await expectSoon(() => node(page, "").textContent()).toContain("Shoot");
    expect(folder.read("bot.yaml")).toBe("tree: Shoot");
  });

  test("exported, it opens and downloads files, and keeps the work across a reload", async () => {
    const folder = scratch({ "mine.yaml": Buffer.from("\uFEFFtree: {selector: [Reload]}", "utf16le") });
    await folder.btlab("studio", "--export", "site");
    const page = await open(pathToFileURL(folder.path("site/index.html")).href);
    await page.getByLabel("Open").setInputFiles(folder.path("mine.yaml"));
    await expectSoon(() => page.locator("h1").textContent()).toBe("mine.yaml");
    await click(page, "Add Shoot");
    await expectSoon(() => node(page, "/1").count()).toBe(1);
    await page.reload();
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
    expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual([
      "mine.yaml",
      "tree: {selector: [Reload, Shoot]}\n",
    ]);
    await expectSoon(() => score(page, "now")).toBe("0%");
  });
});
