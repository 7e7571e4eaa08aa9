import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { formatSeeds, type SeedRange } from "../../base/seeds.ts";
import { listSome, matchName, unknownName } from "../../base/wording.ts";
import { timestampedPath } from "../../files/default-path.ts";
import { MANIFEST, writeFolder } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { freePath } from "../../files/whole-file.ts";
import { botHash } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { enemyPlacesOf } from "../../game/enemy-side.ts";
import { mainLevelsOf } from "../../game/level.ts";
import { withLevelParams } from "../../load/level-file.ts";
import { loadLevels } from "../../load/load-levels.ts";
import { csvLines, rounded, writeEpisodes } from "../../run/csv.ts";
import type { Runner } from "../../run/runner.ts";
import type { DownloadOptions } from "../input/download.ts";
import { type Broken, type Entries, type Field, readField } from "./entrants.ts";
import { writeHighlights } from "./highlights.ts";
import { byTree, type Line, oppositionsOf, playMatches } from "./matches.ts";
import { type Results, sidesOf, titleOf, tournamentPage } from "./page.tsx";
import { type NameOf, pseudonymsFor } from "./pseudonyms.ts";
import { standingsOf } from "./standings.ts";

/** By default a match has as many seeds as give each entry this many episodes, within these bounds. */
const EPISODES_EACH = 400;
const SEEDS = { fewest: 2, most: 100 };
const MAX_EPISODES_A_BOT = 200_000;
const PUBLIC_FOLDER = "public";

export interface TournamentOptions extends Entries, DownloadOptions {
  /** By default the game's arena, or its main levels if there are only bots. */
  readonly levels?: readonly string[];
  readonly levelParams?: Readonly<Record<string, unknown>>;
  /** The place that enemies take. By default, that of the first level's chief enemy. */
  readonly place?: string;
  /** For each match and level. */
  readonly seeds?: SeedRange;
  /** Puts real names on the page. */
  readonly names?: boolean;
}

export interface Tournament extends Results {
  /** The paths of the page, which a class may see, and of the table that says who is who. */
  readonly page: string;
  readonly table: string;
}

/** Plays every bot against every enemy, or on each level, and writes the folder. An earlier tournament in it is replaced. */
export async function tournament(game: Game, options: TournamentOptions, runner: Runner): Promise<Tournament> {
  const { levelParams = {}, out = freePath(timestampedPath("tournament")) } = options;
  if (/\.(csv|html?)$/i.test(out)) throw new InputError("a tournament is several files. Give --out a folder.", out);
  const field = await withPanel(game, await readField(game, { ...options, out }, runner), runner);
  const arena = field.enemies.length > 0 && game.library?.enemies?.arena;
  const levels = withLevelParams(
    game,
    await loadLevels(game, options.levels ?? (arena ? [arena] : mainLevelsOf(game))),
    levelParams,
  );
  const place = field.enemies.length > 0 ? placeIn(game, levels, options.place) : undefined;
  const oppositions = oppositionsOf(field.enemies, levels, place);
  const fewestMet =
    Math.min(oppositions.length, place === undefined ? Infinity : byTree(field.bots).length) *
    oppositions[0]!.levels.length;
  const {
    seeds = { first: 0, count: Math.min(SEEDS.most, Math.max(SEEDS.fewest, Math.ceil(EPISODES_EACH / fewestMet))) },
  } = options;
  const gamesEach = oppositions[0]!.levels.length * seeds.count;
  if (gamesEach * oppositions.length > MAX_EPISODES_A_BOT)
    throw new InputError(
      `each bot would play ${gamesEach * oppositions.length} episodes, and the limit is ${MAX_EPISODES_A_BOT}. Give fewer --seeds.`,
    );
  const nameOf: NameOf = options.names ? ({ name }) => name : pseudonymsFor(field);

  const job = { fingerprint: "tournament", what: "tournament", replaced: /^public\/matches$/ };
  const { value, savedIn } = await writeFolder(out, job, async (draft) => {
    const [lines, broken] = [[] as Line[], [...field.broken]];
    await writeEpisodes(
      game,
      draft.path("episodes.csv"),
      playMatches(field.bots, oppositions, seeds, runner, { broken, lines }),
      () => {},
    );
    if (lines.length === 0) throw nobodyPlays(broken);
    const results = {
      ...standingsOf(lines, oppositions, gamesEach),
      lines,
      oppositions,
      broken,
      gamesEach,
      levelNames: levels.map(({ name }) => name),
    };
    const publish = (path: string, contents: string | Uint8Array): void =>
      draft.write(`${PUBLIC_FOLDER}/${path}`, contents);
    publish(
      "index.html",
      tournamentPage(results, await writeHighlights(results, { place, nameOf, runner }, publish), nameOf),
    );
    draft.write("ratings.csv", ratingsCsv(results, nameOf));
    draft.write("matches.csv", matchesCsv(results));
    const manifest = {
      fingerprint: job.fingerprint,
      btlab: VERSION,
      rulesVersion: game.rulesVersion,
      levels: results.levelNames,
      place,
      seeds: formatSeeds(seeds),
    };
    draft.write(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);
    return results;
  });
  return { ...value, page: join(savedIn, PUBLIC_FOLDER, "index.html"), table: join(savedIn, "ratings.csv") };
}

/** Enemies with no bots to meet get the game's own. */
async function withPanel(game: Game, field: Field, runner: Runner): Promise<Field> {
  if (field.bots.length > 0) return field;
  const { bots } = await readField(
    game,
    { bots: field.enemies.length > 0 ? game.library?.enemies?.panel : [] },
    runner,
  );
  if (bots.length === 0) throw nobodyPlays(field.broken);
  return { ...field, bots };
}

function nobodyPlays(broken: readonly Broken[]): InputError {
  const reasons = broken.map(({ name, reason }) => `${name}: ${reason.replace(/\.$/, "")}`);
  return new InputError(
    `no bot can play. ${reasons.length > 0 ? `${listSome(reasons, 3)}.` : "Name a download, a folder or some trees."}`,
  );
}

function placeIn(game: Game, levels: readonly Level[], wanted: string | undefined): string {
  const places = enemyPlacesOf(game);
  const place = wanted ?? places.placesIn(levels[0]!)[0] ?? "boss";
  const lacking = levels.find((level) => !matchName(place, places.placesIn(level)));
  if (lacking) throw new InputError(`in ${lacking.name}, ${unknownName("enemy", place, places.placesIn(lacking))}`);
  return matchName(place, places.placesIn(levels[0]!))!;
}

function ratingsCsv(results: Results, nameOf: NameOf): string {
  const figures = [
    "rank",
    "best_rank",
    "worst_rank",
    "rating",
    "low",
    "high",
    "wins",
    "losses",
    "episodes",
    "bot_hash",
  ];
  const rows = sidesOf(results).flatMap(([side, standings]) =>
    standings.flatMap(({ bestRank, entrants, games, high, losses, low, rank, rating, wins, worstRank }) =>
      entrants.map((one) => [
        side,
        one.name,
        one.id,
        nameOf(one),
        "rated",
        rank,
        bestRank,
        worstRank,
        ...[rating, low, high].map(rounded),
        wins,
        losses,
        games,
        botHash(one.bot),
        "",
      ]),
    ),
  );
  const others = results.broken.map((one) => [
    "",
    one.name,
    one.id,
    nameOf(one),
    one.status,
    ...figures.map(() => ""),
    one.reason,
  ]);
  return csvLines([["side", "name", "id", "shown_as", "status", ...figures, "reason"], ...rows, ...others]);
}

function matchesCsv({ bots, enemies, gamesEach, lines, oppositions }: Results): string {
  const realName: NameOf = ({ name }) => name;
  const rows = bots.flatMap((bot) =>
    enemies.map((enemy) => {
      const { losses, wins } = lines[bot.index]!.tallies[enemy.index]!;
      return [...[bot, enemy].map((one) => titleOf(one, oppositions, realName)), wins, losses, gamesEach];
    }),
  );
  return csvLines([["bot", "against", "wins", "losses", "episodes"], ...rows]);
}
