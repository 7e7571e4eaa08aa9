import { createHmac } from "node:crypto";
import { dirname } from "node:path";
import { type SeedRange, seedsIn } from "../../base/seeds.ts";
import { quote } from "../../base/wording.ts";
import { referredFrom } from "../../files/references.ts";
import type { Game, Level } from "../../game/contract.ts";
import { enemyPlacesOf, playerSideOf } from "../../game/enemy-side.ts";
import { levelHashOf, mainLevelsOf } from "../../game/level.ts";
import type { Path, Source } from "../../language/source.ts";
import { Cast } from "../../load/cast.ts";
import { loadLevels } from "../../load/load-levels.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { RubricFile } from "./schema.ts";

/** Levels and the seeds to play each on. */
export interface EpisodeSet {
  readonly levels: readonly Level[];
  readonly seeds: readonly number[];
}

/** What students may practise on, and what counts. They are one object unless something is hidden. */
export interface EpisodeSets {
  readonly practice: EpisodeSet;
  readonly graded: EpisodeSet;
  /** The trees that the levels' files have in the students' place. */
  readonly replaced: readonly ExpandedNode[];
}

/** Returns what loads the episodes of the criterion at an index. Criteria that name the same level share one object, and so its episodes. */
export function episodeSetsLoader(
  game: Game,
  source: Source,
  file: RubricFile,
): (index: number) => Promise<EpisodeSets> {
  const [played, base] = [playerSideOf(game), dirname(source.file)];
  const byName = new Map<string, Level>();

  function shared(level: Level, path: Path): Level {
    const known = byName.get(level.name) ?? level;
    if (levelHashOf(game, known) !== levelHashOf(game, level))
      source.error(source.valueAt(path), `two different levels are called ${quote(level.name)}. Rename one.`);
    byName.set(level.name, known);
    return known;
  }

  return async (index) => {
    const criterion = file.criteria[index]!;
    const pathOf = (key: keyof typeof criterion): Path => (criterion[key] ? ["criteria", index, key] : [key]);
    const against = criterion.against ?? file.against ?? played.library?.enemies?.panel;
    const casting = file.enemy === undefined ? {} : { enemy: [file.enemy], against };
    const cast = await referredFrom(source, pathOf("against"), () => Cast.of(played, [], casting, base));
    const replaced: ExpandedNode[] = [];
    const levelsAt = (path: Path, references: readonly string[]): Promise<Level[]> =>
      referredFrom(source, path, async () => {
        const written = await loadLevels(played, references, base);
        const staged = cast.stage(written).map((level) => shared(level, path));
        const { place } = cast;
        if (place !== undefined) replaced.push(...written.map((level) => enemyPlacesOf(game).treeAt({ level, place })));
        return staged;
      });

    const publicSeeds = criterion.seeds ?? file.seeds;
    const hiddenCount = criterion.hiddenSeeds ?? file.hiddenSeeds;
    const references = criterion.levels ?? file.levels ?? (await cast.suitable(mainLevelsOf(played)));
    const practice = { levels: await levelsAt(pathOf("levels"), references), seeds: [...seedsIn(publicSeeds)] };
    if (hiddenCount === 0 && !criterion.hiddenLevels) return { practice, graded: practice, replaced };
    const graded = {
      levels: criterion.hiddenLevels ? await levelsAt(pathOf("hiddenLevels"), criterion.hiddenLevels) : practice.levels,
      seeds: hiddenCount > 0 ? hiddenSeeds(file.secret!, hiddenCount, publicSeeds) : practice.seeds,
    };
    return { practice, graded, replaced };
  };
}

/** Knowing some of them tells nothing of the secret, or of the others. None is a public seed. */
function hiddenSeeds(secret: string, count: number, { first, count: publicCount }: SeedRange): number[] {
  const seeds = new Set<number>();
  for (let index = 0; seeds.size < count; index++) {
    const seed = createHmac("sha256", secret).update(`seed ${index}`).digest().readUInt32BE();
    if (seed < first || seed >= first + publicCount) seeds.add(seed);
  }
  return [...seeds];
}
