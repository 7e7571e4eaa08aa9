// Every command that takes a tree must work for every role of every game, in every format.
import { cpSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { rolesOf } from "../../src/game/role.ts";
import { loadGame, shooter } from "../../src/index.ts";
import { TREE_FORMATS } from "../../src/language/formats.ts";
import { scratch } from "../support/files.ts";

/** Each has a condition, two actions, and what a command needs to be told. */
const ROLES = [
  { role: "player", leaves: ["GunAvailable", "MoveToClosestGun", "MoveToExit"], level: "tutorial" },
  { role: "enemy", leaves: ["PlayerVisible", "Chase", "Wander"], level: "arena", seat: "overlord", against: "rusher" },
  { game: "robot", role: "robot", leaves: ["Holding", "GoToBench", "GoToShelf"], level: "calm" },
  { game: "flags", role: "squad", leaves: ["HasFlag", "GoHome", "GoToFlag"], level: "field", against: "idle" },
];

const FORMATS = {
  YAML: ["tree.yaml", ([when, first, second]) => `tree: { selector: [sequence: [${when}, ${first}], ${second}] }`],
  TypeScript: [
    "tree.ts",
    (leaves) =>
      `import { selector, sequence, ${leaves} } from "btlab"; export default selector(sequence(${leaves.slice(0, 2)}), ${leaves[2]});`,
  ],
  XML: [
    "tree.xml",
    ([when, first, second]) =>
      `<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback><ReactiveSequence><${when}/><${first}/></ReactiveSequence><${second}/></ReactiveFallback></BehaviorTree></root>`,
  ],
};

const PLAYS = { name: "Plays", points: 1, measure: "ticks", atLeast: 1 };
const GAME = ["--game", "game.ts"];

test("the cases cover every role and every format", async () => {
  const examples = ["robot", "flags"].map((name) => loadGame(packagePath(`examples/${name}/game.ts`)));
  const roles = [shooter, ...(await Promise.all(examples))].flatMap(rolesOf);
  expect(ROLES.map(({ role }) => role)).toEqual(roles.map(({ name }) => name));
  expect(Object.keys(FORMATS)).toEqual(Object.keys(TREE_FORMATS));
});

describe.each(ROLES)("the role $role", ({ against, game, leaves, level, role, seat }) => {
  test.each(Object.keys(FORMATS))("works in every command as %s", { tags: "workload" }, async (format) => {
    const [file, write] = FORMATS[format];
    const keys = { game: game && "game.ts", levels: level, seat, against, seeds: 2 };
    const folder = scratch({
      [file]: write(leaves),
      "same.yaml": FORMATS.YAML[1](leaves),
      [`class/ann/${file}`]: write(leaves),
      "class/bo/other.yaml": `role: ${role}\ntree: ${leaves[2]}`,
      "experiment.yaml": JSON.stringify({ ...keys, bots: [file, "same.yaml"] }),
      "marks.yaml": JSON.stringify({ ...keys, criteria: [{ name: "Uses", points: 1, mustUse: leaves[2] }, PLAYS] }),
    });
    if (game) cpSync(packagePath(`examples/${game}/game.ts`), folder.path("game.ts"));
    const said = async (line, ...flags) =>
      (await folder.btlab(...line.split(" "), ...flags, ...(game ? ["--game", "game.ts"] : []))).stdout;
    const place = ["--levels", level, ...(seat ? ["--seat", seat] : [])];
    const stage = [...place, ...(against ? ["--against", against] : [])];

    expect(await said(`check ${file}`)).toContain(`${file}: ok`);
    expect(await said(`show ${file}`)).toContain(leaves[1]);
    expect(await said(`diff ${file} same.yaml`)).toContain("the same");
    await said(`pin ${file} --out pinned.yaml`);
    expect(await said("test pinned.yaml --min-coverage 100")).toContain("0 failed");

    await said(`run ${file} same.yaml --seeds 2 --out rows.csv`, ...stage);
    const [own, same] = ["tree", "same"].map((name) =>
      folder.csv("rows.csv").flatMap(({ bot, ...row }) => (bot === name ? row : [])),
    );
    expect([own.length >= 2, own]).toEqual([true, same]);

    await said(`replay ${file} --out ticks.csv`, ...stage);
    expect(folder.csv("ticks.csv").length).toBeGreaterThanOrEqual(Number(own[0].ticks));
    expect(await said(`replay ${file} --out replay.html`, ...stage)).toContain("replay.html");
    expect(await said(`ablate ${file} --seeds 2`, ...stage)).toContain(leaves[2]);
    expect(await said(`profile ${file} --seeds 2 --out profile`, ...stage)).toContain(level);
    await said(`evolve ${file} --episodes 1000 --population 10 --out evolved.yaml`, ...stage);
    expect(await said("check evolved.yaml --role", role)).toContain("ok");

    await said("experiment experiment.yaml --out report");
    expect(folder.csv("report/episodes.csv").map(({ reward }) => reward)).toEqual(
      [...own, ...same].map(({ reward }) => reward),
    );
    await said("grade class --rubric marks.yaml --out graded");
    expect(folder.csv("graded/grades.csv").map(({ score }) => score)).toEqual(["2", "2"]);
    await said("tournament class --seeds 2 --out cup", ...place);
    const rated = folder.csv("cup/ratings.csv").flatMap(({ name, status }) => (status === "rated" ? name : []));
    expect(rated).toEqual(expect.arrayContaining(["ann", "bo"]));

    // The studio edits YAML, and says how to get that from another format.
    const studio = await folder.attempt("studio", file, "--export", "site", ...stage, ...(game ? GAME : []));
    expect(studio.status === 0 ? "YAML" : studio.stderr).toMatch(format === "YAML" ? /^YAML$/ : /YAML/);
  });
});
