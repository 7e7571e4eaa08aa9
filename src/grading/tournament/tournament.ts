import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { formatSeeds, type SeedRange } from "../../base/seeds.ts";
import { listSome } from "../../base/wording.ts";
import { timestampedPath } from "../../files/default-path.ts";
import { MANIFEST, writeFolder } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { freePath } from "../../files/whole-file.ts";
import { botHash } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { mainLevelsOf } from "../../game/level.ts";
import { countRounds } from "../../game/matchup.ts";
import { roleOf } from "../../game/role.ts";
import { withLevelParams } from "../../load/level-file.ts";
import { loadLevels } from "../../load/load-levels.ts";
import { defaultOpponents, npcSeatIn, Seating } from "../../load/seating.ts";
import { csvLines, rounded, writeEpisodes } from "../../run/csv.ts";
import type { Runner } from "../../run/runner.ts";
import type { DownloadOptions } from "../input/download.ts";
import { type Broken, type Entrant, type Entries, type Entrants, readEntrants } from "./entrants.ts";
import { writeHighlights } from "./highlights.ts";
import { byTree, columnsFor, gamesInEach, playMatches, type MatchScore, withoutFailures } from "./matches.ts";
import { namesIn, type Results, tournamentPage } from "./page.tsx";
import { type NameOf, pseudonymsFor } from "./pseudonyms.ts";
import { sidesOf, type Standing, standingsOf } from "./standings.ts";

/** By default a match has as many seeds as give each entry this many episodes, within these bounds. */
const EPISODES_EACH = 400;
const SEEDS = { fewest: 2, most: 100 };
const MAX_EPISODES_A_BOT = 200_000;
const PUBLIC_FOLDER = "public";

export interface TournamentOptions extends Entries, DownloadOptions {
  /** By default the game's arena, or its main levels if there are only bots. */
  readonly levels?: readonly string[];
  readonly levelParams?: Readonly<Record<string, unknown>>;
  /** The level's seat that entrants take. By default, the first level's most important one. */
  readonly place?: string;
  /** For each match and level. */
  readonly seeds?: SeedRange;
  /** Puts real names on the page. */
  readonly names?: boolean;
}

export interface Tournament extends Omit<Results, "table"> {
  /** The paths of the page, which a class may see, and of the table that says who is who. */
  readonly page: string;
  readonly table: string;
}

/** Plays every tree against every one that it can meet, or else on each level, and writes the folder. An earlier tournament in it is replaced. */
export async function tournament(game: Game, options: TournamentOptions, runner: Runner): Promise<Tournament> {
  const { levelParams = {}, out = freePath(timestampedPath("tournament")) } = options;
  if (/\.(csv|html?)$/i.test(out)) throw new InputError("a tournament is several files. Give --out a folder.", out);
  const field = await withPanel(game, await readEntrants(game, { ...options, out }, runner), runner);
  const [own, others = []] = field.sides as [Entrant[], Entrant[]?];
  const [{ role }, rival] = [own[0]!.bot, others[0]?.bot.role];
  const isRoundRobin = !rival && role.seats.length > 1;
  const isNpc = rival !== undefined && rival.seats.length === 0;
  const arena = isNpc && game.library?.arena;
  const levels = withLevelParams(
    game,
    await loadLevels(game, options.levels ?? (arena ? [arena] : mainLevelsOf(game))),
    levelParams,
  );
  const place = isNpc ? (options.place ?? game.npcs!.seatsIn(levels[0]!)[0] ?? "boss") : undefined;
  const usual = (await Seating.of(game, [], { role: role.name })).matchupsOn(levels);
  const rows = byTree(own);
  const columns = columnsFor(usual, isRoundRobin ? own : others, (level) =>
    place === undefined ? (rival ?? role).seats : [npcSeatIn(game, level, place)],
  );
  if (isRoundRobin && rows.length === 1) throw new InputError("a round robin needs at least two different trees.");

  const met =
    Math.min(columns.length - Number(isRoundRobin), rival ? rows.length : Infinity) * countRounds(columns[0]!.matchups);
  const { seeds = { first: 0, count: Math.min(SEEDS.most, Math.max(SEEDS.fewest, Math.ceil(EPISODES_EACH / met))) } } =
    options;
  const episodesEach = gamesInEach({ columns, seeds }) * columns.length;
  if (episodesEach > MAX_EPISODES_A_BOT)
    throw new InputError(
      `each bot would play ${episodesEach} episodes, and the limit is ${MAX_EPISODES_A_BOT}. Give fewer --seeds.`,
    );
  const nameOf: NameOf = options.names ? ({ name }) => name : pseudonymsFor(field);

  const job = { fingerprint: "tournament", what: "tournament", replaced: /^public\/matches$/ };
  const { value, savedIn } = await writeFolder(out, job, async (draft) => {
    const tallies = rows.map(() => columns.map((): MatchScore => ({ wins: 0, losses: 0, examples: {} })));
    const [whole, failures] = [{ rows, columns, isRoundRobin, tallies, seeds }, new Map()];
    await writeEpisodes(role, draft.path("episodes.csv"), playMatches(whole, runner, failures), () => {});
    const { broken: stopped, table } = withoutFailures(whole, failures);
    const broken = [...field.broken, ...stopped];
    if (table.rows.length <= Number(isRoundRobin) || table.columns.length === 0) throw nobodyPlays(broken);
    const results = { ...standingsOf(table), table, broken, levelNames: levels.map(({ name }) => name) };
    const publish = (path: string, contents: string | Uint8Array): void =>
      draft.write(`${PUBLIC_FOLDER}/${path}`, contents);
    publish("index.html", tournamentPage(results, await writeHighlights(results, nameOf, runner, publish), nameOf));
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

/** Trees of another role that have no bots to meet get the game's own. */
async function withPanel(game: Game, field: Entrants, runner: Runner): Promise<Entrants> {
  const [first] = field.sides;
  if (!first) throw nobodyPlays(field.broken);
  const { role } = first[0]!.bot;
  if (role === roleOf(game) || role.seats.length > 1) return field;
  const { sides } = await readEntrants(game, { bots: defaultOpponents(roleOf(game)) }, runner);
  return { ...field, sides: [...sides, first] };
}

function nobodyPlays(broken: readonly Broken[]): InputError {
  const reasons = broken.map(({ name, reason }) => `${name}: ${reason.replace(/\.$/, "")}`);
  return new InputError(
    `no bot can play. ${reasons.length > 0 ? `${listSome(reasons, 3)}.` : "Name a download, a folder or some trees."}`,
  );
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
  const rows = sidesOf(results).flatMap(([, standings]) =>
    standings.flatMap(({ bestRank, entrants, games, high, losses, low, rank, rating, wins, worstRank }) =>
      entrants.map((one) => [
        one.bot.role.noun,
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
    one.role?.noun ?? "",
    one.name,
    one.id,
    nameOf(one),
    one.status,
    ...figures.map(() => ""),
    one.reason,
  ]);
  return csvLines([["side", "name", "id", "shown_as", "status", ...figures, "reason"], ...rows, ...others]);
}

function matchesCsv({ bots, enemies, table }: Results): string {
  const names = (standing: Standing): string[] => namesIn(standing, table, ({ name }) => name);
  const rows = bots.flatMap((bot) =>
    names(bot).flatMap((name) =>
      enemies.flatMap((enemy) => {
        const { losses, wins } = table.tallies[bot.index]![enemy.index]!;
        return bot === enemy ? [] : names(enemy).map((against) => [name, against, wins, losses, gamesInEach(table)]);
      }),
    ),
  );
  return csvLines([["bot", "against", "wins", "losses", "episodes"], ...rows]);
}
