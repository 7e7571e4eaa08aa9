// What a learner needs besides its default choices, on levels with several kinds of enemy or gun, or in the dark.
import type { Choices } from "../../../game/learner.ts";
import { plainNode, type TreeNode } from "../../../tree/document.ts";
import type { Options } from "../../../tree/option.ts";
import { gunsIn, type Level } from "../level.ts";

export function leaf(type: string, options: Options = {}): TreeNode {
  return { type, options, children: [] };
}

/** The leaves that tell these levels' enemies and guns apart. */
export function choosingLeaves(levels: readonly Level[]): Record<"conditions" | "targets" | "guns", TreeNode[]> {
  const kinds = new Set(levels.flatMap(({ enemies }) => enemies.map(({ kind }) => kind.name)));
  const filters: Options[] = [{ boss: true }, { signalling: true }, ...Array.from(kinds, (kind) => ({ kind }))];
  return {
    conditions: [
      leaf("AmmoLow"),
      leaf("EnemiesNear"),
      ...filters.flatMap((filter) => [leaf("TargetIs", filter), leaf("EnemiesNear", filter)]),
    ],
    targets: [...filters, { by: "weakest" }].map((filter) => leaf("ChooseTarget", filter)),
    guns: [...new Set(gunsIn(levels).map(({ name }) => name))].map((gun) => leaf("ChooseGun", { gun })),
  };
}

/** The default choices keep their indexes. */
export function allChoices(
  [moves, attacks]: Choices,
  levels: readonly Level[],
): { choices: Choices; conditions: Choices[number] } {
  const { conditions, guns, targets } = choosingLeaves(levels);
  const [keep, place] = [plainNode("Success"), { key: "place" }];
  return {
    conditions: named(conditions),
    choices: [
      { ...moves, ...named([leaf("Explore"), leaf("TakeCover"), leaf("MoveToPlace", place)]) },
      { ...attacks, ...named([leaf("Shoot"), leaf("RememberPlace", place)]) },
      { KeepTarget: keep, ...named([leaf("TargetClosestEnemy"), ...targets]) },
      { KeepGun: keep, ...named(guns) },
    ],
  };
}

function named(leaves: readonly TreeNode[]): Choices[number] {
  const nameOf = ({ options, type }: TreeNode): string =>
    [type, ...Object.entries(options).map(([key, value]) => `${key}=${String(value)}`)].join(" ");
  return Object.fromEntries(leaves.map((one) => [nameOf(one), one]));
}
