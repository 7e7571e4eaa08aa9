import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../../src/files/package-files.ts";
import { scratch, shipped } from "../support/files.ts";
import { click, expectSoon, open } from "./page.ts";

const pages = [
  "README.md",
  ...readdirSync(packagePath("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const examples = pages.flatMap((page) =>
  Array.from(shipped(page).matchAll(/^```yaml\n([^]*?)^```/gm), ([, text]) => text)
    .filter((text) => /^(tree|subtrees):/m.test(text))
    .map((text, index) => [`${page}, example ${index + 1}`, text.trimEnd()]),
);

async function emptyEditor() {
  const folder = scratch({ "bot.yaml": "tree: Stop\n" });
  await folder.btlab("studio", "bot.yaml", "--export", "s");
  const page = await open(pathToFileURL(folder.path("s/index.html")).href);
  await page.getByRole("tab", { name: "YAML" }).click();
  await clear(page);
  return page;
}

async function clear(page) {
  await page.getByLabel("The bot as YAML").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Backspace");
}

const linesOf = (page) => page.locator(".cm-line").allTextContents();
const indentOf = (line) => line.search(/\S|$/);

test("the docs have bots to type", () => expect(examples.length).toBeGreaterThan(4));

test.each(examples)("%s can be typed with its spaces, or with the editor's", async (_, text) => {
  const page = await emptyEditor();
  await page.keyboard.type(text);
  expect(parse((await linesOf(page)).join("\n"))).toEqual(parse(text));

  await clear(page);
  for (const line of text.split("\n").filter((one) => one.trim())) {
    const indent = async () => indentOf((await linesOf(page)).at(-1));
    while ((await indent()) > indentOf(line)) await page.keyboard.press("Backspace");
    while ((await indent()) < indentOf(line)) await page.keyboard.press("Tab");
    await page.keyboard.type(`${line.trimStart()}\n`);
  }
  expect(parse((await linesOf(page)).join("\n"))).toEqual(parse(text));
});

test("Enter goes under an open key, and stays in line with an item that has its value", async () => {
  const page = await emptyEditor();
  await page.keyboard.type("tree:\nsequence:\n- not: HasGun\n- repeat:\ntimes: 2\nchild: Stop");
  expect(await linesOf(page)).toEqual([
    "tree:",
    "  sequence:",
    "    - not: HasGun",
    "    - repeat:",
    "        times: 2",
    "        child: Stop",
  ]);
});

test("a completion inside a word replaces all of it", async () => {
  const page = await emptyEditor();
  await page.keyboard.type("tree: MoveToClosestGun");
  for (let left = "ClosestGun".length; left > 0; left--) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /^MoveToExit/ }).click();
  expect(await linesOf(page)).toEqual(["tree: MoveToExit"]);
});

test("a reload keeps the level and the seed, and undo after Open brings back the file's name", async () => {
  const folder = scratch({ "bot.yaml": "tree: Stop\n", "other.yaml": "tree: MoveToExit\n" });
  await folder.btlab("studio", "bot.yaml", "--levels", "tutorial", "dodge-1", "--export", "s");
  const page = await open(pathToFileURL(folder.path("s/index.html")).href);
  await page.getByLabel("Level").first().selectOption("dodge-1");
  await page.getByLabel(/^Seed 7:/).click();
  await page.reload();
  await expectSoon(() => page.locator(".ending").textContent()).toContain("dodge-1, seed 7");
  expect(await page.locator(".brief").textContent()).toContain("Hint: Stand still");

  await page.locator("input[type=file]").setInputFiles(folder.path("other.yaml"));
  await expectSoon(() => page.locator("h1").textContent()).toBe("other.yaml");
  await click(page, "Undo");
  await expectSoon(() => page.locator("h1").textContent()).toBe("bot.yaml");
});
