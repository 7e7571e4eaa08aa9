import { matchName } from "../../base/wording.ts";
import type { Game } from "../../game/contract.ts";
import { rolesOf } from "../../game/role.ts";
import { casesIn, type WrittenCase } from "../../lab/spec/load-spec.ts";
import { isRecord, type Source } from "../../language/source.ts";

/** The handout's folder for the instructor's specs. */
export const GIVEN_SPECS = "given";

/** Whatever tree the cases name, or none, they are about the submission. */
export function casesAbout(game: Game, source: Source): WrittenCase[] {
  return casesIn(game, source.fork()).cases.map((written) =>
    written.isInline || !isRecord(written.data)
      ? written
      : { ...written, data: { ...withoutTrees(game, written.data), bot: "the submission" } },
  );
}

/** Without the keys that name a tree's file, and any others that are given. */
export function withoutTrees(game: Game, data: object, ...others: string[]): Record<string, unknown> {
  const keys = [...rolesOf(game).map(({ noun }) => noun), ...others];
  return Object.fromEntries(Object.entries(data).filter(([key]) => !matchName(key, keys)));
}
