import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { commandLine } from "../../src/base/wording.ts";
import { scratch, shipped } from "../support/files.ts";

const GRADE = ["grade", "class", "--rubric", "r.yaml", "--out", "g"];
const rubricOf = (...criteria) => `name: A\nlevels: tutorial\nseeds: 4\ncriteria: [${criteria.join(", ")}]`;
const WINS = "{ name: Wins, points: 100, measure: win, zeroAt: 0, fullAt: 1 }";
const textsOf = (folder, page, selector) =>
  [...parseHTML(folder.read(`g/${page}.html`)).document.querySelectorAll(selector)].map((one) => one.textContent);

test("each lost point is explained, the costliest first, with an episode that bears on it", async () => {
  const folder = scratch({
    "r.yaml": rubricOf(
      "{ name: Reloads, points: 5, mustUse: Reload }",
      "{ name: Parts, points: 10, count: subtrees, atLeast: 2 }",
      "{ name: Later, points: 40, levels: level-1, measure: win, atLeast: 0.5 }",
      "{ name: Unhurt, points: 20, measure: damage_taken, atMost: 1 }",
      "{ name: Small, points: 2, count: nodes, atMost: 50, needs: Later }",
      "{ name: Shoots, points: 23, mustUse: Shoot }",
    ),
    "class/ann.yaml": `tree:
  selector:
    - Gun
    - sequence: [MoveToClosestEnemy, TargetClosestEnemy, Shoot]
    - MoveToExit
    - Stop
    - Reload
subtrees: { Gun: MoveToClosestGun, Spare: { not: Stop } }`,
  });
  await folder.btlab(...GRADE);
  const worst = folder
    .csv("g/students/ann/episodes.csv")
    .filter(({ level }) => level === "tutorial")
    .toSorted((a, b) => a.damage_taken - b.damage_taken)
    .at(-1);
  expect(textsOf(folder, "feedback/ann", "ol li")).toEqual([
    expect.stringMatching(/^Later: 40 points to gain.*on level-1, .*btlab replay ann.yaml --level level-1 --seed \d$/),
    expect.stringMatching(
      `^Unhurt: 20 .*damage_taken was ${worst.damage_taken}\\..*--level tutorial --seed ${worst.seed}$`,
    ),
    expect.stringMatching(/^Parts: 10 .*Gun is only one node and Spare is never used/),
    expect.stringMatching(/^Reloads: 5 .*Reload on line 7 can never be ticked/),
    expect.stringMatching(/^Small: 2 .*until "Later" does/),
  ]);
  expect(textsOf(folder, "feedback/ann", "h2")[0]).toBe("What to do next");
});

test("a ratio with nothing to divide by is said to be so", async () => {
  const folder = scratch({
    "r.yaml": rubricOf("{ name: Thrifty, points: 5, measure: items, per: items_total, atLeast: 0.5 }").replace(
      "tutorial",
      "arena",
    ),
    "class/ann.yaml": shipped("bots/champion.yaml"),
  });
  await folder.btlab(...GRADE);
  expect(textsOf(folder, "feedback/ann", "ol li")).toEqual([expect.stringMatching(/items_total was 0 in every/)]);
});

test("a bot whose code fails is told the error, its line and a public seed", async () => {
  const folder = scratch({
    "r.yaml": `allowCustomLeaves: true\nhiddenSeeds: 4\nsecret: a long enough secret\n${rubricOf(WINS)}`,
    "class/ann.ts": 'import { action } from "btlab";\nexport default action("Act", (me) => me.gun.name);',
  });
  await folder.btlab(...GRADE);
  expect(textsOf(folder, "feedback/ann", "main")[0]).toMatch(
    /4 of 4 public episodes.*first error was on tutorial, seed 0: ann.ts:2: TypeError/,
  );
});

test("an error in a hidden episode alone is not quoted, since it could carry what the bot saw", async () => {
  const folder = scratch({
    "r.yaml": `allowCustomLeaves: true\n${rubricOf(WINS.replace("100", "100, hiddenLevels: search-1"))}`.replace(
      "seeds: 4",
      "seeds: 1",
    ),
    "class/ann.ts":
      'import { action } from "btlab";\nexport default action("Act", (me) => { if (me.sight < 99) throw new Error("telltale"); });',
  });
  await folder.btlab(...GRADE);
  expect(folder.read("g/students/ann/episodes.csv")).toContain("telltale");
  expect(folder.read("g/feedback/ann.html")).not.toContain("telltale");
});

test("an adjustment is told with its reason and its real effect, and settles the student", async () => {
  const folder = scratch({
    "r.yaml": rubricOf(WINS),
    "class/ann.yaml": shipped("bots/champion.yaml"),
    "class/bo.zip": "PK not really",
    "class/cy.zip": "PK not either",
  });
  await folder.attempt(...GRADE);
  folder.write("g/overrides.csv", "id,file,adjustment,reason\nann,,5,a fine report\nbo,,0,nothing could be opened\n");
  await folder.attempt(...GRADE);
  expect(textsOf(folder, "feedback/ann", ".alert")).toEqual([
    expect.stringContaining("the 95% margin"),
    "Your instructor added 5 points: a fine report",
    "A score stays within 0 to 100, so this one changed by 0.",
  ]);
  expect(textsOf(folder, "feedback/bo", ".alert")).toEqual([
    expect.stringMatching(/^Your bot could not be graded automatically/),
    "Your instructor gave 0 points: nothing could be opened",
  ]);
  expect(/Needs a look(.*?)<h2>/s.exec(folder.read("g/overview.html"))[1].match(/feedback\/\w+/g)).toEqual([
    "feedback/cy",
  ]);
});

test("a crowd of copies is one row, and hides no other pair", async () => {
  const own = shipped("test/trials/best.yaml");
  const crowd = Array.from({ length: 70 }, (_, index) => [`class/c${index}.yaml`, shipped("bots/champion.yaml")]);
  const folder = scratch({
    "r.yaml": rubricOf(WINS).replace("seeds: 4", "seeds: 1"),
    ...Object.fromEntries(crowd),
    "class/yan.yaml": own,
    "class/zoe.yaml": own,
  });
  await folder.btlab(...GRADE);
  const rows = textsOf(folder, "overview", "tr").filter((row) => row.endsWith("identical"));
  expect(rows).toEqual([
    expect.stringMatching(/^c0, .* and champion \(built in\)71identical$/),
    "yan and zoe2identical",
  ]);
});

test.each([
  ["Sam's bot (2).yaml", `"Sam's bot (2).yaml"`],
  ["a&b;c,d|e", '"a&b;c,d|e"'],
  ["my bots\\a.yaml", '"my bots\\a.yaml"'],
  ["$(x).yaml", "'$(x).yaml'"],
  ['a"b', `'a"b'`],
])("a command that is offered quotes %s for every shell that it can", (word, quoted) => {
  expect(commandLine(["btlab", word])).toBe(`btlab ${quoted}`);
});
