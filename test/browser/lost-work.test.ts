import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/files.ts";
import { click, expectSoon, newProfile, node, open, startStudio } from "./page.ts";

const BOT = "tree:\n  selector:\n    - HealthLow: { below: 0.5 }\n    - Stop\n";
const withLeaf = (name) => `${BOT}    - ${name}\n`;

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  return readFileSync(await download.path(), "utf8");
}
const drafts = (page) => page.locator(".drafts pre").allTextContents();

async function openDraft(page) {
  await page.getByRole("button", { name: /^Drafts/ }).click();
  await click(page, "Open draft");
}

async function typeInField(page, text) {
  await node(page, "/0").click();
  await page.getByLabel("below").fill("");
  await page.keyboard.type(text);
}

describe("the static studio", () => {
  async function host() {
    const folder = scratch({ "bot.yaml": BOT, "other.yaml": "tree: Shoot\n" });
    await folder.btlab("studio", "--export", "site");
    const server = createServer((_, response) =>
      response.setHeader("Content-Type", "text/html").end(folder.read("site/index.html")),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    return { folder, profile: await newProfile(), site: `http://127.0.0.1:${server.address().port}/site/` };
  }

  test("gives each tab its own text after a reload, and offers both once they are closed", async () => {
    const { profile, site } = await host();
    const [first, second] = [await open(site, profile), await open(site, profile)];
    await click(first, "Add Reload");
    await click(second, "Add Shoot");
    await Promise.all([first.reload(), second.reload()]);
    expect([await downloaded(first), await downloaded(second)]).toEqual([withLeaf("Reload"), withLeaf("Shoot")]);

    await Promise.all([first.close(), second.close()]);
    const later = await open(`${site}index.html`, profile);
    expect([await downloaded(later), await drafts(later)]).toEqual([withLeaf("Shoot"), [withLeaf("Reload")]]);
    await openDraft(later);
    expect([await downloaded(later), await drafts(later)]).toEqual([withLeaf("Reload"), [withLeaf("Shoot")]]);
    await later.getByRole("button", { name: /^Drafts/ }).click();
    await click(later, "Discard");
    await expectSoon(() => drafts(later)).toEqual([]);
  });

  test("keeps the work that an opened file replaces, and refuses a file that it would garble", async () => {
    const { folder, profile, site } = await host();
    const page = await open(site, profile);
    await click(page, "Add Reload");
    await page.getByLabel("Open").setInputFiles(folder.path("other.yaml"));
    await expectSoon(() => page.locator("h1").textContent()).toBe("other.yaml");
    await page.reload();
    expect([await downloaded(page), await drafts(page)]).toEqual(["tree: Shoot\n", [withLeaf("Reload")]]);

    folder.write("latin.yaml", Buffer.from("tree: Stop # café", "latin1"));
    await page.getByLabel("Open").setInputFiles(folder.path("latin.yaml"));
    await expectSoon(() => page.getByRole("alert").textContent()).toContain("latin.yaml:1:17");
  });

  test("a tab opened from another, or reloaded often, overwrites nothing and piles up nothing", async () => {
    const { profile, site } = await host();
    const first = await open(site, profile);
    for (const name of ["Reload", "Shoot"]) {
      await click(first, `Add ${name}`);
      await first.reload();
    }
    const [copy] = await Promise.all([
      profile.waitForEvent("page"),
      first.evaluate(() => void window.open(location.href)),
    ]);
    await node(copy, "/1").click();
    await click(copy, "Delete");
    // The list on screen was drawn before this edit was stored.
    await copy.reload();
    await expectSoon(() => drafts(copy)).toEqual([await downloaded(first)]);
  });

  test("keeps text that a tab took from another, once that other has moved on", async () => {
    const { profile, site } = await host();
    const first = await open(site, profile);
    await click(first, "Add Reload");
    const second = await open(site, profile);
    await click(first, "Add Shoot");
    await expectSoon(() => drafts(first)).toEqual([withLeaf("Reload")]);
    await second.close();
    await typeInField(first, "0.2");
    expect(await drafts(first)).toEqual([withLeaf("Reload")]);
  });

  test("finds the work that version 0.1.0 kept", async () => {
    const { profile, site } = await host();
    const page = await open(site, profile);
    await page.evaluate(() =>
      localStorage.setItem("btlab studio /site/index.html", JSON.stringify({ fileName: "a.yaml", text: "tree: Stop" })),
    );
    expect(await downloaded(await open(site, profile))).toBe("tree: Stop");
  });

  test("says so when the browser keeps nothing", async () => {
    const { profile, site } = await host();
    await profile.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    const page = await open(site, profile);
    await click(page, "Add Reload");
    await expectSoon(() => page.locator("header").textContent()).toContain("cannot keep your work");
  });
});

describe("the served studio", () => {
  async function serve() {
    const folder = scratch({ "bot.yaml": BOT });
    const profile = await newProfile();
    const studio = await startStudio(folder);
    return { folder, profile, studio, page: await open(studio.address, profile) };
  }
  const draftsOnDisk = (folder) =>
    existsSync(folder.path(".bot.yaml.drafts"))
      ? readdirSync(folder.path(".bot.yaml.drafts")).filter((name) => name.endsWith(".json")).length
      : 0;

  test("brings every tab's text back after a reload, and after a restart in another browser", async () => {
    const { folder, page, profile, studio } = await serve();
    const second = await open(studio.address, profile);
    await click(page, "Add Reload");
    await click(second, "Add Shoot");
    await page.reload();
    expect(await downloaded(page)).toBe(withLeaf("Reload"));
    await expectSoon(() => draftsOnDisk(folder)).toBe(2);

    await studio.stop();
    const later = await open((await startStudio(folder)).address);
    expect([await downloaded(later), await drafts(later)]).toEqual([withLeaf("Shoot"), [withLeaf("Reload")]]);
    expect(folder.read("bot.yaml")).toBe(BOT);
  });

  test("brings back what was typed while the server was down, and leaves nothing behind once it is saved", async () => {
    const { folder, page, profile, studio } = await serve();
    await click(page, "Add Reload");
    await expectSoon(() => draftsOnDisk(folder)).toBe(1);
    await studio.stop();
    await typeInField(page, "0.25");
    await page.close();

    chmodSync(folder.path("bot.yaml"), 0o600);
    const later = await open((await startStudio(folder)).address, profile);
    await later.getByRole("button", { name: "Save" }).dblclick();
    await expectSoon(() => readdirSync(folder.path())).toEqual(["bot.yaml"]);
    expect(folder.read("bot.yaml")).toBe(withLeaf("Reload").replace("0.5", "0.25"));
    expect([statSync(folder.path("bot.yaml")).mode & 0o777, await later.getByRole("alert").count()]).toEqual([
      0o600, 0,
    ]);
  });

  test("never lets a draft hide, or silently overwrite, a newer file", async () => {
    const { folder, page, profile, studio } = await serve();
    await click(page, "Add Reload");
    folder.write("bot.yaml", "tree: Shoot\n");
    const second = await open(studio.address, profile);
    expect([await downloaded(second), await drafts(second)]).toEqual(["tree: Shoot\n", [withLeaf("Reload")]]);

    await page.reload();
    await click(page, "Save");
    await expectSoon(() => page.getByRole("alert").textContent()).toContain("has changed on disk");
    expect(folder.read("bot.yaml")).toBe("tree: Shoot\n");
    await click(page, "Overwrite it with mine");
    await expectSoon(() => folder.read("bot.yaml")).toBe(withLeaf("Reload"));
  });

  test("asks before a draft of an older version overwrites the file", async () => {
    const { folder, page, profile, studio } = await serve();
    await click(page, "Add Reload");
    await page.close();
    folder.write("bot.yaml", "tree: Shoot\n");
    const later = await open(studio.address, profile);
    await openDraft(later);
    await click(later, "Save");
    await expectSoon(() => later.getByRole("alert").textContent()).toContain("has changed on disk");
    expect(folder.read("bot.yaml")).toBe("tree: Shoot\n");
  });

  test("follows the file while it has no edits of its own, and only then", async () => {
    const { folder, page } = await serve();
    folder.write("bot.yaml", withLeaf("Shoot"));
    await node(page, "/2").waitFor();
    await click(page, "Add Reload");
    const mine = await downloaded(page);
    const noticed = page.waitForResponse(async (response) => (await response.text()).includes("Explore"));
    folder.write("bot.yaml", withLeaf("Explore"));
    await noticed;
    await click(page, "Save");
    await expectSoon(() => page.getByRole("alert").textContent()).toContain("has changed on disk");
    expect([await downloaded(page), folder.read("bot.yaml")]).toEqual([mine, withLeaf("Explore")]);
  });

  test("edits the tree by keys only while the tree has the focus", async () => {
    const { page } = await serve();
    await node(page, "/1").click();
    for (const control of [
      page.locator("header select"),
      page.getByRole("tab", { name: "YAML" }),
      page.getByLabel("Timeline"),
    ]) {
      await control.focus();
      for (const key of ["Backspace", "u", "Alt+ArrowUp", "e", "x", "Enter"]) await page.keyboard.press(key);
      await page.keyboard.press("Escape");
    }
    expect(await downloaded(page)).toBe(BOT);
  });

  test("shows an option that is true by default as ticked, and can turn it off", async () => {
    const folder = scratch({ "boss.yaml": "tree: Shield\n" });
    const page = await open(
      (await startStudio(folder, "boss.yaml", "--enemy", "overlord", "--levels", "arena")).address,
    );
    expect(await page.getByLabel("up", { exact: true }).isChecked()).toBe(true);
    await page.getByLabel("up", { exact: true }).click();
    expect(await downloaded(page)).toContain("up: false");
  });

  test("saves, undoes and reloads what a field shows", async () => {
    const { folder, page } = await serve();
    const field = page.getByLabel("below");
    await typeInField(page, "0.3");
    await expectSoon(() => page.getByTitle("Ctrl+S", { exact: true }).textContent()).toBe("Save");
    await page.keyboard.press("Control+s");
    await expectSoon(() => folder.read("bot.yaml")).toBe(BOT.replace("0.5", "0.3"));

    await page.keyboard.press("Control+z");
    await expectSoon(() => field.inputValue()).toBe("0.5");
    expect(await downloaded(page)).toBe(BOT);

    await typeInField(page, "0.75");
    await page.reload();
    expect(await downloaded(page)).toBe(BOT.replace("0.5", "0.75"));
  });

  test.each(["2,5", "0.3e", "7"])("refuses %s in a field, which then shows what is saved", async (typed) => {
    const { folder, page } = await serve();
    await typeInField(page, typed);
    await page.keyboard.press("Control+s");
    await expectSoon(() => page.getByRole("alert").textContent()).toContain("Not changed: ");
    expect([await page.getByLabel("below").inputValue(), folder.read("bot.yaml")]).toEqual(["0.5", BOT]);
  });

  test("edits nothing from an enemy's tree", async () => {
    const { page } = await serve();
    await node(page, "/1").click();
    await page.getByLabel("Whose tree").selectOption({ index: 1 });
    await node(page, "/1").click();
    for (const key of ["Delete", "u", "Alt+ArrowUp"]) await page.keyboard.press(key);
    expect(await downloaded(page)).toBe(BOT);
  });
});
