import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { scratch, shipped } from "../support/files.ts";
import { click, expectSoon, node, open, startStudio } from "./page.ts";

describe("the studio", () => {
  async function serve(text) {
    const folder = scratch({ "bot.yaml": text });
    return { folder, page: await open((await startStudio(folder)).address) };
  }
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

  test("a bot is built by the keyboard alone, and a number is stepped from its default or refused", async () => {
    const { folder, page } = await serve("tree: MoveToExit\n");
    const keys = async (...all) => {
      for (const key of all) await (key.startsWith("'") ? page.keyboard.type(key.slice(1)) : page.keyboard.press(key));
    };
    await keys("a", "'selector", "Enter", "a", "'EnemyFar", "Enter", "Alt+ArrowUp", "Alt+ArrowLeft");
    await keys("e", "'2,5", "Enter");
    await expectSoon(() => page.getByRole("alert").textContent()).toContain("write 2.5");
    await keys("ArrowUp", "Enter", "x", "'Near", "Enter", "Control+s");
    await expectSoon(() => folder.read("bot.yaml")).toMatch(
      /- Near\n +- MoveToExit\n[^]*Near:\s+EnemyFar: \{within: 7\}/,
    );

    await keys("x", "'Close", "Enter", "Control+s");
    await expectSoon(() => folder.read("bot.yaml")).toMatch(/- Close\n[^]*Close:/);
    await keys("Delete", "ArrowDown", "Delete", "Control+s");
    await expectSoon(() => folder.read("bot.yaml")).not.toContain("Close");
  });

  test("a fraction steps by tenths within its range, and Escape drops what was typed", async () => {
    const { page } = await serve("tree: { HealthLow: { below: 0.8 } }\n");
    const field = page.getByLabel("below");
    for (const key of ["e", "ArrowUp"]) await page.keyboard.press(key);
    await expectSoon(() => field.inputValue()).toBe("0.9");
    for (const key of ["ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    await expectSoon(() => field.inputValue()).toBe("0.7");
    for (const key of ["5", "Escape"]) await page.keyboard.press(key);
    await expectSoon(async () => [await field.inputValue(), await node(page, "").textContent()]).toEqual([
      "0.7",
      expect.stringMatching(/below: 0\.7$/),
    ]);
  });

  test("Enter keeps what was typed, and a double click saves once", async () => {
    const { folder, page } = await serve("subtrees: { Heal: Stop }\ntree:\n  selector:\n    - Stop");
    for (const key of ["y", "Control+End"]) await page.keyboard.press(key);
    await page.keyboard.type("\n- not:\nHeal");
    await page.getByRole("option", { name: /HealthAvailable/ }).waitFor();
    await page.keyboard.press("Enter", { delay: 200 });
    await page.getByRole("button", { name: "Save", exact: true }).dblclick();
    await expectSoon(() => folder.read("bot.yaml")).toMatch(/ {4}- not:\n {8}Heal\n *$/);
    await page.getByRole("button", { name: "Saved" }).waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a broken file shows no tree, and a broken edit says that what is shown is old", async () => {
    const { page } = await serve("tree: Sto");
    expect([await page.locator(".node").count(), await page.locator(".scores").count()]).toEqual([0, 0]);
    for (const key of ["y", "Control+End", "p"]) await page.keyboard.press(key);
    await expectSoon(() => node(page, "").textContent()).toContain("Stop");
    await page.keyboard.press("p");
    await expectSoon(() => page.locator(".stale-note").count()).toBe(1);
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
      "tree: {selector: [Reload, Shoot]}",
    ]);
    await expectSoon(() => score(page, "now")).toBe("0%");
  });
});

describe("a user's own game", () => {
  const files = (game) => ({ "game.ts": game, "bot.yaml": shipped("examples/robot/reactive.yaml") });
  const ROBOT = shipped("examples/robot/game.ts");

  test("is edited, scored and drawn in the studio", async () => {
    const page = await open((await startStudio(scratch(files(ROBOT)), "--game", "game.ts")).address);
    await expectSoon(() => page.locator("[data-score=now]").textContent()).toBe("100%");
    expect(
      await page
        .locator("canvas")
        .evaluate((canvas) =>
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
        ),
    ).toBe(true);
    await node(page, "/4").click();
    await page.keyboard.press("Delete");
    await expectSoon(() => page.locator("[data-score=now]").textContent()).toBe("0%");
    await node(page, "/3").click();
    await click(page, "Add Pick");
    await expectSoon(() => node(page, "/3/2").textContent()).toContain("Pick");
  });

  test("with no view, is replayed as its live tree and its measures", async () => {
    const folder = scratch(files(ROBOT.replace(/ {2}view: [^]*/, '});\nconst _ = "</script><!--";')));
    await folder.btlab("replay", "bot.yaml", "--game", "game.ts", "--out", "r.html");
    const page = await open(pathToFileURL(folder.path("r.html")).href);
    expect([await node(page, "/5").textContent(), await page.locator("canvas").count()]).toEqual(["▶GoToShelf", 0]);
    await page.keyboard.press("End");
    await expectSoon(() => page.locator("[data-gauge=delivered]").textContent()).toBe("4");
  });

  test("that throws is reported, and the editor still works", async () => {
    const page = await open(
      (await startStudio(scratch(files(ROBOT.replace("ticks++;", 'throw new Error("broken");'))), "--game", "game.ts"))
        .address,
    );
    await expectSoon(() => page.locator(".ending").textContent()).toMatch(/game.ts:\d+: Error: broken/);
    await click(page, "Add Pick");
    await expectSoon(() => node(page, "/6").count()).toBe(1);
  });
});
