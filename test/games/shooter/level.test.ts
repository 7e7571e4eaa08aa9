import { describe, expect, test } from "vitest";
import { printLevel } from "../../../src/games/shooter/level-files/print-level.ts";
import { readLevel } from "../../../src/games/shooter/level-files/read-level.ts";
import { shooter } from "../../../src/games/shooter/shooter.ts";
import { levelHash } from "../../../src/index.ts";
import { parseYaml } from "../../../src/language/parse-yaml.ts";
import { levelsInFile } from "../../../src/load/level-file.ts";
import { refusal, shipped } from "../../support/files.ts";

const parseLevel = (text) => levelsInFile(shooter, parseYaml(text, "l.yaml"))[0]();
const LEGEND =
  "legend: {p: {gun: pistol}, k: {key: red}, K: {door: red}, g: {enemy: gunner}, W: {enemy: warden}, i: {item: true}}";

/** The row is on line 3, and its first symbol in column 4. */
function corridor(row, rest = "") {
  const wall = "#".repeat(row.length + 2);
  return `map: |\n  ${wall}\n  #${row}#\n  ${wall}\n${LEGEND}\n${rest}`;
}

describe("a bad level is refused with its place", () => {
  test.each([
    ["an unknown symbol", corridor("@?>"), /^l.yaml:3:5: .*unknown symbol "\?"/],
    ["a leak", "map: |\n  ##.##\n  #@.>#\n  #####", /:2:5: .*leaks/],
    ["a short row", "map: |\n  #####\n  #@.>\n  #####", /:3:6: .*leaks/],
    ["a row that YAML would drop", "map: |\n    ###\n    #@#\n    #>#\n  #####", /:5:1: .*map: \|2/],
    [
      "a room that is not on the map",
      corridor("@>", "rooms: {2: {objective: gun}}"),
      /:6:9: .*no room has the symbol "2"/,
    ],
    ["a map with no bar", "map:\n  ####\n  #@>#\n  ####\nlegend: {}", /map: \|/],
    ["an unquoted star", corridor("@>").replace(/legend.*/, "legend:\n  *: { item: true }"), /:6:3: .*in quotes/],
    ["a bot", "tree: Stop", /this is a bot, but a level is wanted here/],
    ["no start", corridor("..>"), /no start/],
    ["two exits", corridor("@>>"), /:3:6: .*second exit/],
    ["an exit beyond a hole", corridor("@~>"), /:3:6: .*exit cannot be reached/],
    ["an item beyond a wall", corridor("@>#i"), /:3:7: .*item pickup cannot be reached/],
    ["a key behind its own door", corridor("@K.k>"), /:3:7: .*behind its own door/],
    ["a door with no key", corridor("@K>"), /:3:5: .*no key opens/],
    ["a door to nowhere", corridor("@>+"), /:3:6: .*joins two rooms/],
    ["a fight before any gun", corridor("@+1g+p>", "rooms: {1: {objective: enemies}}"), /:3:7: .*before any gun/],
    ["a gun that can be passed by", corridor("@p+1g>", "rooms: {1: {objective: enemies}}"), /before any gun/],
    ["an empty objective", corridor("@1>", "rooms: {1: {objective: key}}"), /objective key, but no key/],
    [
      "an enemy that cannot be got at",
      corridor("@p>#1g", "rooms: {1: {objective: enemies}}"),
      /:3:9: .*cannot be reached or seen/,
    ],
    ["a boss with no space", corridor("@pW>"), /:3:6: .*no space for warden/],
    ["two names for one room", corridor("@12>", "rooms: {1: {}, 2: {}}"), /:3:6: .*same room/],
    ["a misspelt enemy", corridor("@>").replace("gunner", "guner"), /:5:\d+: .*Did you mean gunner\?/],
    ["a misspelt key", corridor("@>", "timeLimit: 5"), /:6:1: .*Did you mean timeLimitSeconds\?/],
    [
      "a wrong objective",
      corridor("@1>", "rooms: {1: {objective: loot}}"),
      /:6:24: .*must be gun, key, enemies or boss/,
    ],
    [
      "a fault in an enemy's tree",
      corridor("@>", "enemies: {imp: {health: 5, tree: Chse}}"),
      /:6:34: .*Did you mean Chase\?/,
    ],
    ["a huge map", `map: |\n  ${"#".repeat(1000)}${"\n  #".repeat(1000)}`, /limit of 250000 tiles/],
  ])("%s", (_, text, message) => {
    expect(refusal(() => parseLevel(text))).toMatch(message);
  });

  test("an objective that only one way in can meet", () => {
    const text = `map: |\n  #######\n  #@...>#\n  #+###+#\n  #1~~~p#\n  #######\n${LEGEND}\nrooms: {1: {objective: gun}}`;
    expect(refusal(() => parseLevel(text))).toMatch(/:5:8: .*every way into its room/);
  });
});

describe("a level's hash", () => {
  const tutorial = shipped("levels/tutorial.yaml");
  const hashOf = (text) => levelHash(parseLevel(text));

  test.each([
    ["CRLF and trailing spaces", tutorial.replaceAll("\n", "  \r\n")],
    [
      "letter case",
      tutorial
        .replace("enemyDamageScale", "ENEMY_DAMAGE_SCALE")
        .replace("gun: pistol", "Gun: Pistol")
        .replace("objective: boss", "Objective: BOSS"),
    ],
    ["other symbols and names", tutorial.replaceAll("*", "$").replace("Gallery", "Museum")],
  ])("is not changed by %s", (_, text) => {
    expect(hashOf(text)).toBe(hashOf(tutorial));
  });

  test("covers the enemies and guns that it uses, and no others", () => {
    const gun = "{damage: 1, cooldownSeconds: 1, magazine: 1, reserve: 1, reloadSeconds: 1}";
    expect(hashOf(`${tutorial}guns: {pistol: ${gun}}`)).not.toBe(hashOf(tutorial));
    expect(hashOf(`${tutorial}enemies: {zombie: {health: 40, tree: Flee}}`)).not.toBe(hashOf(tutorial));
    expect(hashOf(`${tutorial}guns: {cannon: ${gun}}`)).toBe(hashOf(tutorial));
  });
});

test.each(["tutorial", "level-1"])("%s, printed with its enemies and guns, reads back as the same level", (name) => {
  const level = parseLevel(shipped(`levels/${name}.yaml`));
  const again = readLevel(parseYaml(printLevel(level, true), "l.yaml"));
  expect([levelHash(again), again.rooms]).toEqual([levelHash(level), level.rooms]);
});
