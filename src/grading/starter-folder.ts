import { stringify } from "yaml";
import { reachOf } from "../analysis/explore/reach.ts";
import { listed, slug } from "../base/wording.ts";
import { mainLevelsOf } from "../game/level.ts";
import { seatsOf } from "../game/role.ts";
import { printSpec } from "../lab/spec/write-spec.ts";
import { botSchema, toJsonSchema } from "../language/json-schema.ts";
import { handoutMark, RUBRIC_FILE } from "../load/handout-folder.ts";
import { subjectOf } from "../load/subject.ts";
import { assignmentFile } from "./assignment.ts";
import { GIVEN_SPECS } from "./criteria/spec-cases.ts";
import { GAME_FILE, roundFlags, studentCommand } from "./handout-paths.ts";
import { rubricFiles } from "./handout.ts";
import { ownFilesOf, practiceMatchupsOf, type Rubric } from "./rubric/rubric.ts";

/** All that `btlab init` writes into a folder of this name, by path. */
export function starterFiles(rubric: Rubric, folderName: string): Map<string, string> {
  const { role, starter, starterName } = rubric;
  const [first] = practiceMatchupsOf(rubric);
  const flags = first ? roundFlags(first.roundsOf(0)[0]!) : [];
  const schema = `schemas/${slug(role.noun)}.json`;
  const tree = `# yaml-language-server: $schema=${schema}\n${starter.text}`;
  const isSolo = role.seats.length > 0 && Object.keys(seatsOf(role.game)).length === 1;
  const files = rubricFiles(rubric, "student");
  return files
    .set(RUBRIC_FILE, `${handoutMark(folderName, tree)}\n${files.get(RUBRIC_FILE)}`)
    .set(starterName, tree)
    .set(schema, `${JSON.stringify(toJsonSchema(botSchema, role.vocabulary))}\n`)
    .set("spec.yaml", isSolo ? playSpec(rubric, flags[1] ?? mainLevelsOf(role.game)[0]!) : traceSpec(rubric))
    .set("README.md", readmeFor(rubric, flags));
}

function specHeader({ role: { game, noun } }: Rubric): string {
  return `# Tests for your ${noun}. Run them with: btlab test spec.yaml\n${game.code ? `game: ${GAME_FILE}\n` : ""}`;
}

function playSpec(rubric: Rubric, level: string): string {
  const wins = {
    name: "the bot wins most games",
    bot: rubric.starterName,
    level,
    seeds: 20,
    expect: { win: { meanMin: 0.5 } },
  };
  return [
    specHeader(rubric),
    "cases:\n",
    // The game's own cases are about its own starter.
    rubric.file.starter === undefined
      ? assignmentFile(rubric.role, "cases.yaml").replaceAll("bot.yaml", rubric.starterName)
      : "",
    "  # This fails until your bot can win.\n",
    stringify([wins]).replace(/^(?=.)/gm, "  "),
  ].join("");
}

function traceSpec(rubric: Rubric): string {
  const {
    role: { game },
    starter: { bot },
  } = rubric;
  const [first] = reachOf(subjectOf(bot.name, bot), { tickSeconds: 1 / game.ticksPerSecond, limit: 1000 }).scenarios();
  const cases = first ? [{ ...first, name: "one thing that the starter does" }] : [];
  return (
    specHeader(rubric) +
    printSpec("spec.yaml", {
      game: { ...game, code: undefined },
      subject: subjectOf(rubric.starterName, bot),
      subtree: undefined,
      cases,
    })
  );
}

function readmeFor(rubric: Rubric, flags: readonly string[]): string {
  const { brief, criteria, role, starterName: file } = rubric;
  const [{ game, noun, seats }, others] = [role, ownFilesOf(rubric)];
  const handedIn = others.length > 0 ? `it in with ${listed(others.map(({ name }) => `\`${name}\``))}` : "that file in";
  const row = (words: readonly (string | number)[], does: string): string =>
    `| \`${studentCommand(game, words)}\` | ${does} |\n`;
  return [
    brief === undefined ? `# Your ${noun}\n\n` : `${brief.trimEnd()}\n\n## Commands\n\n`,
    `Edit \`${file}\`, and hand ${handedIn}. Run these in this folder, where they use the assignment's levels:\n\n| Command | Does |\n|---|---|\n`,
    ...others.flatMap((own) => own.commands?.(file) ?? []).map(([words, does]) => row(words, does)),
    row(["studio", file], "Edits the tree in your browser, and plays it as you go."),
    row(["check", file], "Finds errors and likely mistakes."),
    seats.length === 0 ? row(["show", file], "Draws the tree, and gives the limits of its seat in each level.") : "",
    row(["run", file], "Plays 100 games on each level, and says how they went."),
    row(["replay", file, ...flags], "Makes a page on which to watch one game."),
    row(["test", "spec.yaml"], "Runs your own tests."),
    criteria.some(({ isHidden, kind }) => kind === "spec" && !isHidden)
      ? row(["test", GIVEN_SPECS], "Runs the cases and rules that you were given, and shows how one fails.")
      : "",
    row(["grade", file], "Marks it by `rubric.yaml`. Your instructor may grade on other seeds and levels."),
  ].join("");
}
