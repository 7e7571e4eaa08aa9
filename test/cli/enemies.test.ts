import { describe, expect, test } from "vitest";
import { contentsOf, scratch, shipped } from "../support/files.ts";

const FILES = {
  "boss.yaml":
    "params: { speed: 8 }\ntree:\n  selector:\n    - sequence: [PlayerNear: { within: 1 }, Idle: { seconds: 1 }]\n    - Fire: { damage: 10, speed: $speed }\n",
  "meek.yaml": "tree: { Idle: { seconds: 1 } }",
  "copy.yaml": shipped("levels/enemies/overlord.yaml"),
};
const words = (line) => line.split(" ");

describe("--enemy", () => {
  test("with a file changes the level that bots are measured on, and by default plays only the levels that have the place", async () => {
    const folder = scratch(FILES);
    await folder.btlab(...words("run brawler --levels arena --enemy overlord=meek.yaml --seeds 2 --out a.csv"));
    expect(folder.csv("a.csv")[0]).toMatchObject({ bot: "brawler", level: "arena (overlord=meek)", damage_taken: "0" });
    await folder.btlab(...words("run champion --enemy Overlord=copy.yaml --seeds 1 --out b.csv"));
    expect(folder.csv("b.csv").map(({ level }) => level)).toEqual(["level-1 (overlord=copy)"]);
  });

  test("with a place alone measures the trees there, on real threads, against bots with code of their own too", async () => {
    const folder = scratch(FILES);
    await folder.spawn(
      ...words("run boss.yaml warden --enemy overlord --levels arena --against idle sidestepper --seeds 1 --out a.csv"),
    );
    expect(folder.csv("a.csv").map(({ bot, level, outcome }) => `${bot}, ${level}: ${outcome}`)).toEqual([
      "boss, arena against idle: win",
      "boss, arena against sidestepper: defeat",
      "warden, arena against idle: win",
      "warden, arena against sidestepper: defeat",
    ]);
  });

  test.each(["--enemy overlord=boss.yaml", "boss.yaml --enemy overlord=boss.yaml", "boss.yaml --enemy overlord"])(
    "%s shows the enemy's own counts and limits",
    async (flags) => {
      const { stdout } = await scratch(FILES).btlab(...words(`show ${flags} --levels arena --against idle --seeds 1`));
      expect(stdout).toMatch(
        /Idle .* never ticked\n.*Fire .* ticks: S 100%[^]*As overlord in arena: health 1000, speed 6/,
      );
    },
  );

  test("replay, ablate and evolve are about the enemy", { tags: "workload" }, async () => {
    const folder = scratch(FILES);
    const about = "--enemy overlord --against idle";
    expect((await folder.btlab(...words(`replay boss.yaml --level arena ${about}`))).stdout).toMatch(
      /^boss won, with damage_dealt 1000, .*\nIts opponent, idle on arena, seed 0: killed by overlord/,
    );
    expect((await folder.btlab(...words(`ablate boss.yaml --levels arena --seeds 10 ${about}`))).stdout).toMatch(
      /boss wins 100.0% with all its branches[^]*Fire .* -100 \*/,
    );
    expect(
      (
        await folder.btlab(
          ...words("evolve --enemy overlord --against brawler --levels arena --episodes 1200 --out e.yaml"),
        )
      ).stdout,
    ).toContain("better than the empty tree");
    await folder.btlab(...words("check e.yaml --enemy overlord"));
  });

  test.each([
    ["bots: [boss.yaml, meek.yaml]\nenemy: overlord\nagainst: [idle, brawler]\ngrid: { speed: [4] }", "damage_dealt"],
    ["bots: [idle, brawler]\nenemy: { overlord: boss.yaml }", "damage_taken"],
  ])("an experiment takes it, and its manifest repeats it (%#)", async (text, column) => {
    const folder = scratch({ ...FILES, "x.yaml": `${text}\nlevels: arena\nseeds: 2` });
    await folder.btlab(...words("experiment x.yaml --out one"));
    await folder.btlab(...words("experiment one/manifest.json --out two"));
    expect(folder.csv("one/episodes.csv")[0][column]).toBe("1000");
    expect(contentsOf(folder.path("two"))["episodes.csv"]).toBe(folder.read("one/episodes.csv"));
    const [command] = /btlab replay[^<]*/.exec(folder.read("one/report.html"));
    await folder.btlab(...words(command.replaceAll("inputs/", "one/inputs/")).slice(1));
  });

  test("check says what the place will not give", async () => {
    const folder = scratch({
      ...FILES,
      "greedy.yaml": "tree: { sequence: [Fire: { damage: 99, speed: 8 }, Shield, Chase] }",
    });
    expect((await folder.btlab(...words("check greedy.yaml copy.yaml --enemy overlord"))).stdout).toMatch(
      /bulletDamage of 99, and gets the limit, 10[^]*Shield does nothing[^]*Chase goes nowhere[^]*The level decides color, health/,
    );
    expect((await folder.btlab("check", "greedy.yaml")).stdout).toBe("greedy.yaml: ok, as an enemy's tree\n");
  });

  test.each([
    ["run boss.yaml", "this is an enemy's tree, but a bot is wanted here"],
    ["run champion --enemy overlord", "champion is a bot"],
    ["run champion --enemy boss.yaml", "as SEAT=FILE"],
    ["run champion --enemy overlrod=boss.yaml", "Did you mean overlord?"],
    ["run boss.yaml --enemy overlord --levels tutorial", 'in tutorial, unknown enemy "overlord"'],
    ["run champion --enemy overlord=boss.yaml --enemy overlord=meek.yaml", "given twice"],
    ["run boss.yaml --enemy overlord --enemy gunner", "only one seat is measured"],
    ["run champion --against student", "name that seat with --enemy"],
    ["run --enemy overlord --against student boss.yaml", "a bot is wanted here"],
    ["studio boss.yaml --enemy overlord --against sidestepper --export x", "a page cannot run the code"],
  ])("%s is refused", async (line, message) => {
    expect(await scratch(FILES).attempt(...words(line))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
