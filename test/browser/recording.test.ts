import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { action, buildTree, condition, selector, sequence, subtree } from "../../src/tree/index.ts";
import { Recorder } from "../../src/tree/recorder.ts";
import { scratch } from "../support/files.ts";
import { expectSoon, node, open } from "./page.ts";

test("a recording shows the tree, the blackboard and the clock of each of its last 100,000 ticks", async () => {
  const Sees = condition("Sees", (me) => me.tick % 1000 === 999);
  const tree = buildTree(
    selector(
      subtree(
        "Hunt",
        sequence(
          Sees,
          action("Chase", () => "running"),
        ),
      ),
      action("Patrol", () => "running"),
    ),
  );
  const recorder = new Recorder({ ticks: 100_000, name: "<b>guard</b>" });
  const agent = tree.createAgent({ tick: 0 }, { observer: recorder });
  for (; agent.context.tick < 120_000; agent.context.tick++) {
    agent.blackboard.set("count", agent.context.tick);
    agent.tick(0.25);
  }
  const folder = scratch({ "r.json": JSON.stringify(recorder) });
  await folder.btlab("replay", "r.json", "--out", "r.html");
  await folder.btlab("replay", "r.json", "--out", "r.html");
  const page = await open(pathToFileURL(folder.path("r.html")).href);
  const text = (selector) => page.locator(selector).textContent();

  expect(await text("h1")).toBe("<b>guard</b>: the last 100,000 ticks, from 5000.25 s to 30000 s.");
  expect(await text(".clock")).toBe("5000.25 s tick 20000");
  await page.locator(".changes button", { hasText: "Chase" }).first().click();
  await expectSoon(() => text(".clock")).toContain("tick 20999");
  expect(await text(".blackboard")).toBe("count20999");
  expect(await node(page, "/0").getAttribute("class")).toContain("running");
  expect(await node(page, "/1").getAttribute("class")).toContain("halted");
  await page.keyboard.press("End");
  await expectSoon(() => text(".clock")).toBe("30000.00 s tick 119999");
});
