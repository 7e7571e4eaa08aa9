import { existsSync } from "node:fs";
import { stringify } from "yaml";
import { InputError, printable } from "../base/diagnostic.ts";
import { matchName, slug, unknownName } from "../base/wording.ts";
import { readForEditing } from "../files/edit-file.ts";
import type { Game } from "../game/contract.ts";
import { mainLevelsOf } from "../game/level.ts";
import { type Role, roleOf } from "../game/role.ts";
import { libraryPath } from "../load/library.ts";
import { definitionsOf } from "../tree/core.ts";

/** What a game gets if it comes with no assignment of its own. */
const PLAIN = {
  "cases.yaml": () => "",
  "rubric.yaml": ({ game }: Role) =>
    stringify({
      name: game.name,
      criteria: mainLevelsOf(game).map((level) => ({
        name: `Wins ${level}`,
        points: 10,
        levels: level,
        measure: "win",
        zeroAt: 0,
        fullAt: 0.9,
      })),
    }),
  "bot.yaml": (role: Role) =>
    [
      `# Your ${role.noun}. Its tree is ticked from the top in every tick of the game, and may use these:`,
      ...definitionsOf(role.nodes).map(({ description, kind, name }) =>
        printable(`#   ${name} (${kind}) ${description}`).trimEnd(),
      ),
      "tree:\n  selector:\n    - Failure\n",
    ].join("\n"),
};

export function assignmentFile(role: Role, name: keyof typeof PLAIN): string {
  const path = role === roleOf(role.game) ? libraryPath(role.game, `assignment/${name}`) : undefined;
  return path !== undefined && existsSync(path) ? readForEditing(path) : PLAIN[name](role);
}

/** The file that a student edits. */
export function starterNameOf({ noun }: Role): string {
  return `${slug(noun)}.yaml`;
}

/** The rubric of an assignment that comes with the game. */
export function assignmentPath(game: Game, name: string): string {
  const { assignments = {} } = game.library ?? {};
  const found = matchName(name, Object.keys(assignments));
  if (found === undefined) throw new InputError(unknownName("assignment", name, Object.keys(assignments)));
  return libraryPath(game, assignments[found]!)!;
}
