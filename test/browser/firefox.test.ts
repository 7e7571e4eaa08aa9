import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { scratch, shipped } from "../support/files.ts";
import { launchFirefox } from "./browsers.ts";
import { expectSoon, startStudio } from "./page.ts";

test("in Firefox, a replay ends as its row does, and a bot is edited, scored and saved", async () => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 720 });
  const textOf = (selector) => page.evaluate((one) => document.querySelector(one)?.textContent, selector);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  const folder = scratch({ "bot.yaml": shipped("bots/student.yaml") });

  await folder.btlab("run", "student", "--levels", "level-1", "--seeds", "1", "--out", "r.csv");
  await folder.btlab("replay", "student", "--level", "level-1", "--out", "r.html");
  const [{ health, ticks }] = folder.csv("r.csv");
  await page.goto(pathToFileURL(folder.path("r.html")).href);
  await page.keyboard.press("End");
  await expectSoon(() => textOf(".clock")).toContain(`tick ${ticks}`);
  expect(await textOf("[data-gauge=health]")).toBe(health);

  await page.goto((await startStudio(folder)).address);
  await expectSoon(() => textOf("[data-score=now]")).toBe("100%");
  await page.click('[data-id="/1"]');
  await page.keyboard.press("Delete");
  await page.click("button[title='Ctrl+S']");
  await expectSoon(() => textOf("[data-score=now]")).toBe("0%");
  expect(folder.read("bot.yaml")).toBe(shipped("bots/student.yaml").replace(/ +- GetGun\n/, ""));
  expect(faults).toEqual([]);
});
