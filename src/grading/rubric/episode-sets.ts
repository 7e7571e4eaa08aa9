import * as z from "zod";
import { createHmac } from "node:crypto";
import { dirname } from "node:path";
import { formatSeeds, type SeedRange, seedsIn } from "../../base/seeds.ts";
import { quote } from "../../base/wording.ts";
import { referredFrom } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import { mainLevelsOf } from "../../game/level.ts";
import { countRounds, type Matchup, type Round } from "../../game/matchup.ts";
import { botFile } from "../../game/read-bot.ts";
import { type Role, roleOf, seatsOf } from "../../game/role.ts";
import { oneOrMore, seedRange, text } from "../../language/schema.ts";
import type { Path, Source } from "../../language/source.ts";
import { levelFile } from "../../load/level-file.ts";
import { builtInName, isLevelName, loadLevels } from "../../load/load-levels.ts";
import { defaultOpponents, npcSeatIn, Seating } from "../../load/seating.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { RubricCopy } from "../criteria/kind.ts";
import { levelReference, opponentPath } from "../handout-paths.ts";

export const MAX_RUBRIC_SEEDS = 10_000;
/** The most that `precision` has a student play for one criterion. */
export const MAX_PRECISION_EPISODES = 10_000;

export const hiddenSeedCount = z.int().min(0).max(MAX_RUBRIC_SEEDS);

/** A criterion's keys that choose its episodes. */
export const episodeFields = {
  levels: oneOrMore(text).optional().describe("The levels that a `measure` is taken on. The rubric's by default."),
  hiddenLevels: oneOrMore(text).optional().describe("Levels to grade on instead, which students are not given."),
  against: oneOrMore(text).optional().describe("The trees for the other seats. The rubric's by default."),
  hiddenAgainst: oneOrMore(text)
    .optional()
    .describe("Opponents to grade against instead, which students are not given."),
  seeds: seedRange.optional().describe("Its public seeds. The rubric's by default."),
  hiddenSeeds: hiddenSeedCount.optional().describe("Its number of hidden seeds. The rubric's by default."),
};

export type EpisodeFields = z.output<z.ZodObject<typeof episodeFields>>;

/** The rubric's own values for those keys. */
interface Defaults extends EpisodeFields {
  readonly seat: string | undefined;
  readonly secret?: string;
  readonly precision?: number;
}

export interface EpisodeSet {
  readonly matchups: readonly Matchup[];
  readonly seeds: readonly number[];
  /** Those that follow, in order, for a student whose total is still in doubt. */
  moreSeeds(this: void): readonly number[];
  /** As the rubric names them. */
  readonly levelNames: readonly string[];
  readonly opponents: readonly Bot[];
}

/** What students may practise on, and what counts. They are one object unless something is hidden. */
export interface EpisodeSets {
  readonly practice: EpisodeSet;
  readonly graded: EpisodeSet;
  /** The trees that the levels' files have in the students' seat. */
  readonly replaced: readonly ExpandedNode[];
}

export type EpisodeSetLoader = (written: EpisodeFields, path: Path) => Promise<EpisodeSets>;

/** Criteria that name the same matchup share one object, and so its episodes. */
export function episodeSetLoader(role: Role, source: Source, defaults: Defaults): EpisodeSetLoader {
  const [{ game }, base] = [role, dirname(source.file)];
  const byName = new Map<string, Matchup>();

  function shared(matchup: Matchup, path: Path): Matchup {
    const known = byName.get(matchup.name) ?? matchup;
    if (known.hash !== matchup.hash)
      source.error(source.valueAt(path), `two different levels or opponents make ${quote(matchup.name)}. Rename one.`);
    byName.set(matchup.name, known);
    return known;
  }

  return async (written, path) => {
    const pathOf = (key: keyof EpisodeFields): Path => (written[key] === undefined ? [key] : [...path, key]);
    const { against = defaults.against, hiddenSeeds = defaults.hiddenSeeds!, seeds = defaults.seeds! } = written;
    const replaced: ExpandedNode[] = [];

    async function load(
      levelsKey: keyof EpisodeFields,
      againstKey: keyof EpisodeFields,
    ): Promise<Omit<EpisodeSet, "seeds" | "moreSeeds">> {
      const hasOpponents = Object.keys(seatsOf(game)).length > Math.min(1, role.seats.length);
      const panel = hasOpponents && role !== roleOf(game) ? defaultOpponents(roleOf(game)) : undefined;
      const rivals = (written[againstKey] as string[] | undefined) ?? against ?? panel;
      const options = { seat: [defaults.seat ?? []].flat(), against: rivals, role: role.name };
      const seating = await referredFrom(source, pathOf(againstKey), () => Seating.of(game, [], options, base));
      const levelNames =
        (written[levelsKey] as string[] | undefined) ?? defaults.levels ?? (await seating.suitable(mainLevelsOf(game)));
      return referredFrom(source, pathOf(levelsKey), async () => {
        const levels = await loadLevels(game, levelNames, base);
        const matchups = seating.matchupsOn(levels).map((matchup) => shared(matchup, pathOf(levelsKey)));
        if (role.name === game.npcs?.role)
          replaced.push(...levels.map((level) => game.npcs!.treeIn(level, npcSeatIn(game, level, seating.seat!))));
        return { matchups, levelNames, opponents: seating.opponents };
      });
    }

    if (seeds.count > MAX_RUBRIC_SEEDS)
      source.fail(source.keyAt(pathOf("seeds")), `a criterion plays at most ${MAX_RUBRIC_SEEDS} seeds.`);
    if (hiddenSeeds > 0 && defaults.secret === undefined)
      source.fail(source.keyAt(pathOf("hiddenSeeds")), 'hidden seeds need a "secret:" at the top of the rubric.');
    const firstSeeds = (count: number): number[] =>
      hiddenSeeds > 0
        ? seedsFrom(defaults.secret!, count, seeds)
        : Array.from({ length: count }, (_, index) => (seeds.first + index) >>> 0);
    function gradedOn(set: Omit<EpisodeSet, "seeds" | "moreSeeds">): EpisodeSet {
      const least = hiddenSeeds || seeds.count;
      const most = defaults.precision ? Math.floor(MAX_PRECISION_EPISODES / countRounds(set.matchups)) : 0;
      let more: number[] | undefined;
      return { ...set, seeds: firstSeeds(least), moreSeeds: () => (more ??= firstSeeds(most).slice(least)) };
    }

    const shown = await load("levels", "against");
    const { hiddenAgainst, hiddenLevels } = written;
    const graded = gradedOn(
      (hiddenLevels ?? hiddenAgainst)
        ? await load(hiddenLevels ? "hiddenLevels" : "levels", hiddenAgainst ? "hiddenAgainst" : "against")
        : shown,
    );
    if (hiddenSeeds === 0 && !hiddenLevels && !hiddenAgainst) return { practice: graded, graded, replaced };
    const publicSeeds = hiddenSeeds > 0 ? [...seedsIn(seeds)] : graded.seeds;
    return { practice: { ...shown, seeds: publicSeeds, moreSeeds: () => [] }, graded, replaced };
  };
}

export function roundsIn({ matchups, seeds }: Pick<EpisodeSet, "matchups" | "seeds">): Round[] {
  return matchups.flatMap((matchup) => seeds.flatMap((seed) => matchup.roundsOf(seed)));
}

/** The keys that choose the same episodes in a copy of the rubric, to which it adds their levels and opponents. */
export function copyEpisodeSets(
  { graded, practice }: EpisodeSets,
  written: EpisodeFields,
  { files, isForGrader }: RubricCopy,
): object {
  /** A name such as `trials` is kept, since it stands for many. */
  function levelsOf({ levelNames, matchups }: EpisodeSet): readonly string[] {
    const [{ game }, levels] = [matchups[0]!, [...new Map(matchups.map(({ level }) => [level.name, level])).values()]];
    if (levels.every(builtInName) && levelNames.every((name) => !/[/\\:]/.test(name) && isLevelName(game, name)))
      return levelNames;
    for (const level of levels) if (!builtInName(level)) files.set(levelReference(game, level), levelFile(game, level));
    return levels.map((level) => levelReference(game, level));
  }
  function opponentsOf({ opponents }: EpisodeSet): string[] | undefined {
    for (const bot of opponents) files.set(opponentPath(bot), botFile(bot).text);
    return opponents.length > 0 ? opponents.map(opponentPath) : undefined;
  }
  return {
    levels: levelsOf(practice),
    against: opponentsOf(practice),
    seeds: written.seeds && formatSeeds(written.seeds),
    hiddenLevels: isForGrader && written.hiddenLevels ? levelsOf(graded) : undefined,
    hiddenAgainst: isForGrader && written.hiddenAgainst ? opponentsOf(graded) : undefined,
    hiddenSeeds: isForGrader ? written.hiddenSeeds : undefined,
  };
}

/** Knowing some of them tells nothing of the secret, or of the others. None is a public seed. */
function seedsFrom(secret: string, count: number, { first, count: publicCount }: SeedRange): number[] {
  const seeds = new Set<number>();
  for (let index = 0; seeds.size < count; index++) {
    const seed = createHmac("sha256", secret).update(`seed ${index}`).digest().readUInt32BE();
    if (seed < first || seed >= first + publicCount) seeds.add(seed);
  }
  return [...seeds];
}
