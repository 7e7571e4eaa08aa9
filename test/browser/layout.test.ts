import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, test } from "vitest";
import { fileKey } from "../../src/grading/output/file-key.ts";
import { scratch, shipped } from "../support/files.ts";
import { expectSoon, newProfile, node, open } from "./page.ts";

const LONG = "my final submission v3 (really final), with a name that goes on and on";
const STUDENT = "Annabella Featherstonehaugh-Cholmondeley";
const FILES = {
  "long.yaml": shipped("test/trials/best.yaml")
    .replace(/^name:.*\n/m, "")
    .replace(/^/, `name: ${LONG}\n`),
  "broken.yaml": "tree:\n  selector\n    - Stop\n",
  "sweep.yaml":
    "bots: champion\nlevels: [tutorial, level-1]\nseeds: 3\ngrid: { healBelow: [0.2, 0.8], dodgeSeconds: [0.05, 0.3], keepAway: [2, 10] }",
  "plain.yaml":
    "bots: [brawler, student, long.yaml]\nlevels: [tutorial, level-1, dungeon-7]\nseeds: 5\ncontrasts: pairs",
  "r.yaml": shipped("assignment/rubric.yaml").replaceAll(/seeds: \d+/gi, (line) => line.replace(/\d+/, "3")),
  [`class/${STUDENT}.yaml`]: shipped("bots/brawler.yaml"),
  "class/bo.yaml": shipped("bots/champion.yaml"),
  "class/cy.yaml": "tree: Shooot",
};
const TOURNAMENT = "tournament student brawler long.yaml --levels tutorial search-1 --seeds 2 --out t";
const GRADE = "grade class --rubric r.yaml --out g";

/** Runs in the page. Lists what sticks out of the page or of a box that does not scroll, and text that is cut or overlaps in a chart. */
function findSpills() {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const name = (one) => `${one.tagName}.${one.getAttribute("class") ?? ""} "${one.textContent.slice(0, 40)}"`;
  for (const one of document.querySelectorAll(
    "body :not(svg *, .cm-editor *, .marks, .marks *, select, input, option, script)",
  )) {
    const { display, overflowX, overflowY } = getComputedStyle(one);
    if (!one.checkVisibility() || display === "inline" || one.matches("svg, [role=img]")) continue;
    if (overflowX !== "auto" && one.scrollWidth > one.clientWidth + 1) faults.push(`too wide: ${name(one)}`);
    if (overflowY !== "auto" && one.scrollHeight > one.clientHeight + 3) faults.push(`too tall: ${name(one)}`);
  }
  for (const text of document.querySelectorAll("svg text")) {
    const [own, box] = [text, text.closest("svg")].map((one) => one.getBoundingClientRect());
    if (own.left < box.left - 1 || own.right > box.right + 1 || own.top < box.top - 2 || own.bottom > box.bottom + 2)
      faults.push(`cut: ${name(text)}`);
    if (own.height > 0 && own.height < 9) faults.push(`too small: ${name(text)}`);
  }
  return faults;
}

async function findBarriers(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false }));
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
  );
}

async function showYaml(page) {
  await page.keyboard.press("y");
  await expectSoon(() => page.locator(".scores").getAttribute("aria-busy")).toBe("false");
}

async function chooseNode(page) {
  await node(page, "/0").click();
  await expectSoon(() => page.locator(".scores").getAttribute("aria-busy")).toBe("false");
}

test.each([
  ["a lost replay", "replay brawler --level dungeon-7 --seed 3 --out r.html", "r.html"],
  [
    "a large tree's replay",
    "replay long.yaml --level level-2 --out r.html",
    "r.html",
    (page) => page.keyboard.press("End"),
  ],
  ["the studio", "studio long.yaml --export s", "s/index.html", chooseNode],
  ["the studio's text", "studio student --export s", "s/index.html", showYaml],
  ["the studio on a broken file", "studio broken.yaml --export s", "s/index.html"],
  ["a sweep's report", "experiment sweep.yaml --out e", "e/report.html"],
  ["a report", "experiment plain.yaml --out e", "e/report.html"],
  ["a profile", "profile long.yaml idle --seeds 1 --out p", "p/profile.html"],
  ["a class's overview", GRADE, "g/overview.html"],
  ["a student's feedback", GRADE, `g/feedback/${fileKey(STUDENT)}.html`],
  ["a tournament", TOURNAMENT, "t/public/index.html"],
  ["a tournament's match", TOURNAMENT, "t/public/matches/1.html"],
])("%s fits every screen, and axe finds no barrier in it", async (title, command, path, prepare) => {
  const folder = scratch(FILES);
  await folder.btlab(...command.split(" "));
  for (const [width, height, colorScheme] of [
    [390, 720, "dark"],
    [1280, 720, "light"],
    [1920, 1080, "dark"],
  ]) {
    const page = await open(
      pathToFileURL(folder.path(path)).href,
      await newProfile({ viewport: { width, height }, colorScheme }),
    );
    await prepare?.(page);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${title} ${width}.png`, fullPage: true });
    expect.soft([...(await page.evaluate(findSpills)), ...(await findBarriers(page))], `at ${width} px`).toEqual([]);
  }
});

test("on a phone, a replay's map, clock and tree share the first screen, in the system's theme", async () => {
  const folder = scratch();
  await folder.btlab("replay", "brawler", "--level", "level-1", "--out", "r.html");
  const page = await open(
    pathToFileURL(folder.path("r.html")).href,
    await newProfile({ viewport: { width: 390, height: 720 } }),
  );
  for (const part of ["canvas", ".clock", '[data-id="/0"]']) {
    const { height, y } = await page.locator(part).boundingBox();
    expect(y + height, part).toBeLessThan(720);
  }
  const background = () => page.locator(".mind").evaluate((pane) => getComputedStyle(pane).backgroundColor);
  expect(await background()).toBe("rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).toBe("rgb(21, 25, 35)");
});

test("on a phone the map can be enlarged, and a tap near a mark goes to it", async () => {
  const folder = scratch();
  await folder.btlab("replay", "rusher", "--level", "timing-2", "--out", "r.html");
  const page = await open(
    pathToFileURL(folder.path("r.html")).href,
    await newProfile({ viewport: { width: 390, height: 720 } }),
  );
  const mark = page.locator(".marks .bad").first();
  const { x, y } = await mark.boundingBox();
  await page.mouse.click(x - 12, y - 8);
  expect(await page.locator(".clock").textContent()).toContain(`tick ${await mark.getAttribute("data-tick")}`);
  await page.getByRole("button", { name: "Enlarge" }).click();
  expect((await page.locator("canvas").boundingBox()).height).toBeGreaterThan(360);
});

test("on a phone, a tournament's film fits its frame", async () => {
  const folder = scratch(FILES);
  await folder.btlab(...TOURNAMENT.split(" "));
  const page = await open(
    pathToFileURL(folder.path("t/public/index.html")).href,
    await newProfile({ viewport: { width: 390, height: 720 } }),
  );
  await page.locator("iframe").scrollIntoViewIfNeeded();
  const film = page.frameLocator("iframe");
  await film.locator("canvas").waitFor();
  expect(await film.locator("html").evaluate((root) => root.scrollHeight - root.clientHeight)).toBe(0);
});
