import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type * as z from "zod";
import type { SeedRange } from "../../base/seeds.ts";
import { listed, matchName, plural, quote, unknownName } from "../../base/wording.ts";
import { readYaml } from "../../files/read-file.ts";
import { findFile, loadEach, referredFrom, withUniqueNames, YAML_FILE } from "../../files/references.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { playerSideOf } from "../../game/enemy-side.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import { levelHashesAgree, levelHashOf, mainLevelsOf } from "../../game/level.ts";
import { labelWith, withParams } from "../../game/with-params.ts";
import { fileStem } from "../../language/read-tree-file.ts";
import { readWith } from "../../language/schema.ts";
import { type Source, valueUnder } from "../../language/source.ts";
import { Cast, type Casting } from "../../load/cast.ts";
import { renamed, withLevelParams } from "../../load/level-file.ts";
import { libraryPath } from "../../load/library.ts";
import { loadBots } from "../../load/load-bots.ts";
import { type GameChoice, gameFor } from "../../load/load-game.ts";
import { loadLevels } from "../../load/load-levels.ts";
import type { Value } from "../../tree/blackboard.ts";
import { castingSchema, experimentSchema } from "./schema.ts";

const MAX_CONTENDERS = 1000;
/** These two bound the summary's memory, and the baseline's. */
const MAX_CELLS = 50_000;
const MAX_EPISODES_EACH = 5_000_000;

export type Grid = Readonly<Record<string, readonly Value[]>>;

/** A bot as it plays: one of the experiment's bots, at one point of the grid or as it stands. */
export interface Contender {
  readonly bot: Bot;
  readonly base: Bot;
  readonly point?: Readonly<Record<string, Value>>;
}

export interface Experiment {
  readonly game: Game;
  readonly name: string;
  readonly description: string | undefined;
  readonly bots: readonly Bot[];
  readonly grid: Grid;
  /** The baseline comes first. */
  readonly contenders: readonly Contender[];
  readonly levels: readonly Level[];
  readonly seeds: SeedRange;
  readonly weights: Game["reward"];
}

type ExperimentFile = z.output<ReturnType<typeof experimentSchema>>;

/** A file, or a built-in name. `casting` overrules its own. */
export function openExperiment(reference: string, choice: GameChoice, casting?: Casting): Promise<Experiment> {
  const folder = libraryPath(choice.chosen ?? choice.fallback, "experiments");
  return loadExperiment(
    readYaml(findFile({ what: "experiment", folder, pattern: YAML_FILE }, reference, ".")),
    choice,
    casting,
  );
}

export async function loadExperiment(source: Source, choice: GameChoice, casting: Casting = {}): Promise<Experiment> {
  refuseOtherKinds(source, "experiment", choice.fallback);
  const played = await gameFor(source, choice);
  const cast = await castOf(played, source, casting);
  const { game } = cast;
  const file = readWith(source, experimentSchema(game));
  source.check();
  const bots = await loadBotEntries(game, source, file);
  const levels = await referredFrom(source, ["enemy"], async () =>
    cast.stage(await loadLevelEntries(cast, source, file)),
  );
  const grid = Object.fromEntries(Object.entries(file.grid).map(([param, values]) => [param, [...new Set(values)]]));
  const names = bots.map(({ name }) => name);
  const wanted = file.baseline ?? names[0]!;
  const baseline =
    bots[
      names.indexOf(
        names.includes(wanted) ? wanted : (matchName(wanted, names) ?? matchName(fileStem(wanted), names) ?? ""),
      )
    ];
  if (!baseline) source.fail(source.valueAt(["baseline"]), unknownName("bot", wanted, names));
  // A manifest gives all of a script's params, as they were before the grid.
  for (const [index, { params }] of (file.manifest ? [] : file.bots).entries()) {
    for (const param of Object.keys(params).filter((name) => matchName(name, Object.keys(grid)))) {
      source.error(
        source.keyAt(["bots", index, "params", param]),
        `${quote(param)} is in the grid too, which would replace this value. Keep one.`,
      );
    }
  }
  checkGrid(source, bots, grid, levels.length, file.seeds.count);

  const others = await loadEach(bots, (base) => referredFrom(source, ["grid"], () => variantsOf(base, grid)));
  const contenders = [{ bot: baseline, base: baseline }, ...others.flat().filter(({ bot }) => bot !== baseline)];
  const labelled = withUniqueNames(contenders.map(({ bot }) => bot));
  checkManifest(game, source, file, labelled, levels);
  return {
    game,
    name: file.name ?? fileStem(source.file),
    description: file.description,
    bots,
    grid,
    contenders: contenders.map((contender, index) => ({ ...contender, bot: labelled[index]! })),
    levels,
    seeds: file.seeds,
    weights: { ...game.reward, ...file.reward },
  };
}

/** Which side is measured decides what the rest of the file may say. A caller's paths start from the working folder. */
function castOf(game: Game, source: Source, given: Casting): Promise<Cast> {
  const written = readWith(source, castingSchema, {
    enemy: valueUnder(source.data, "enemy"),
    against: valueUnder(source.data, "against"),
  });
  const absolute = (reference: string): string => (existsSync(reference) ? resolve(reference) : reference);
  const enemy = given.enemy?.map((entry) => entry.replace(/(?<==).*/s, absolute)) ?? written.enemy;
  const against = given.against?.map(absolute) ?? written.against;
  // An experiment always names its trees, so none of the enemies' is measured by default.
  return referredFrom(source, ["enemy"], () => Cast.of(game, [source.file], { enemy, against }, dirname(source.file)));
}

/** A manifest promises a repeat, which changed inputs or rules would not be. */
function checkManifest(
  game: Game,
  source: Source,
  { manifest }: ExperimentFile,
  bots: readonly Bot[],
  levels: readonly Level[],
): void {
  if (!manifest) return;
  const [botHashes, levelHashes] = [manifest.botHashes, manifest.levelHashes].map(
    (hashes) => new Map(Object.entries(hashes)),
  );
  const changed = [
    ...(manifest.rulesVersion === game.rulesVersion ? [] : ["the rules"]),
    ...bots.filter((bot) => (botHashes!.get(bot.name) ?? botHash(bot)) !== botHash(bot)).map(({ name }) => quote(name)),
    ...levels
      .filter(
        (level) =>
          !levelHashesAgree(levelHashes!.get(level.name) ?? levelHashOf(game, level), levelHashOf(game, level)),
      )
      .map(({ name }) => quote(name)),
  ];
  if (changed.length === 0) return;
  source.fail(
    source.keyAt(["manifest"]),
    `this would not be a repeat: ${listed(changed.slice(0, 5))} changed. To run it anyway, remove this key.`,
  );
}

async function loadBotEntries(game: Game, source: Source, file: ExperimentFile): Promise<Bot[]> {
  const loaded = await loadEach([...file.bots.entries()], ([index, { bot: reference, name, params }]) =>
    referredFrom(source, ["bots", index], async () =>
      (await loadBots(game, [reference], dirname(source.file))).map((bot) => ({
        ...withParams(bot, params),
        name: name ?? labelWith(bot.name, params),
      })),
    ),
  );
  return withUniqueNames(loaded.flat());
}

async function loadLevelEntries(cast: Cast, source: Source, file: ExperimentFile): Promise<Level[]> {
  const game = playerSideOf(cast.game);
  const entries =
    file.levels ?? (await cast.suitable(mainLevelsOf(game))).map((level) => ({ level, name: undefined, params: {} }));
  const loaded = await loadEach([...entries.entries()], ([index, { level: reference, name, params }]) =>
    referredFrom(source, ["levels", index], async () =>
      withLevelParams(game, await loadLevels(game, [reference], dirname(source.file)), params).map(
        (level, _index, all) =>
          name === undefined ? level : renamed(level, all.length > 1 ? `${name} (${level.name})` : name),
      ),
    ),
  );
  // A level that two entries name is played once.
  const distinct = new Map(loaded.flat().map((level) => [`${levelHashOf(game, level)} ${level.name}`, level]));
  return withUniqueNames([...distinct.values()], renamed);
}

/** The part of the grid that a bot has params for. */
export function gridOf(bot: Bot, grid: Grid): [string, readonly Value[]][] {
  return Object.entries(grid).filter(([param]) => matchName(param, Object.keys(bot.params)));
}

function checkGrid(source: Source, bots: readonly Bot[], grid: Grid, levelCount: number, seedCount: number): void {
  const params = [...new Set(bots.flatMap((bot) => Object.keys(bot.params)))];
  for (const param of Object.keys(grid).filter((name) => !matchName(name, params))) {
    source.error(source.keyAt(["grid", param]), unknownName("param", param, params));
  }
  for (const [index, param] of Object.keys(grid).entries()) {
    if (matchName(param, Object.keys(grid).slice(0, index)))
      source.error(source.keyAt(["grid", param]), `${quote(param)} is in the grid twice.`);
  }
  const count = bots.reduce(
    (sum, bot) => sum + gridOf(bot, grid).reduce((product, [, values]) => product * values.length, 1),
    0,
  );
  if (count > MAX_CONTENDERS) {
    source.error(
      source.keyAt(["grid"]),
      `this makes ${plural(count, "bot")}, and the limit is ${MAX_CONTENDERS}. Try fewer values.`,
    );
  } else if (count * levelCount > MAX_CELLS) {
    source.error(
      source.keyAt(["levels"]),
      `bots times levels is ${count * levelCount}, and the limit is ${MAX_CELLS}.`,
    );
  }
  if (levelCount * seedCount > MAX_EPISODES_EACH) {
    source.error(
      source.keyAt(["seeds"]),
      `levels times seeds is ${levelCount * seedCount}, and the limit is ${MAX_EPISODES_EACH}.`,
    );
  }
  source.check();
}

function variantsOf(base: Bot, grid: Grid): Contender[] {
  const axes = gridOf(base, grid);
  if (axes.length === 0) return [{ bot: base, base }];
  let points: Record<string, Value>[] = [{}];
  for (const [param, values] of axes)
    points = points.flatMap((point) => values.map((value) => ({ ...point, [param]: value })));
  return points.map((point) => ({
    bot: { ...withParams(base, point), name: labelWith(base.name, point) },
    base,
    point,
  }));
}
