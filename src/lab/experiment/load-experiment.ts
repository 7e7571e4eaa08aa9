import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type * as z from "zod";
import type { SeedRange } from "../../base/seeds.ts";
import { listed, matchName, plural, quote } from "../../base/wording.ts";
import { readYaml } from "../../files/read-file.ts";
import { findFile, loadEach, referredFrom, withUniqueNames, YAML_FILE } from "../../files/references.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import { levelHashesAgree, levelHashOf, mainLevelsOf } from "../../game/level.ts";
import { botNames } from "../../game/lineup.ts";
import type { Matchup } from "../../game/matchup.ts";
import type { Role } from "../../game/role.ts";
import { labelWith, withParams } from "../../game/with-params.ts";
import { fileStem } from "../../language/formats.ts";
import { readWith } from "../../language/schema.ts";
import { type Source, valueUnder } from "../../language/source.ts";
import { renamed, withLevelParams } from "../../load/level-file.ts";
import { libraryPath } from "../../load/library.ts";
import { loadBots } from "../../load/load-bots.ts";
import { type GameChoice, gameFor } from "../../load/load-game.ts";
import { loadLevels } from "../../load/load-levels.ts";
import { Seating, type SeatOptions, seatPath } from "../../load/seating.ts";
import type { SequentialPlan } from "../../stats/sequential.ts";
import { againstFirst, type Contrast } from "../compare/paired-rows.ts";
import { GOALS } from "../compare/pairing.ts";
import { botNamed, readContrasts } from "./contrasts.ts";
import {
  axesOf,
  axesOfLevel,
  type Axis,
  type Contender,
  countPoints,
  type LevelPoint,
  levelVariantsOf,
  readAxes,
  variantsOf,
} from "./grid.ts";
import { experimentSchema, seatSchema } from "./schema.ts";

const MAX_CONTENDERS = 1000;
/** These bound the memory of the summary, of a baseline's rows, and of the comparisons. */
const MAX_CELLS = 50_000;
const MAX_EPISODES_EACH = 5_000_000;
const MAX_PAIRED_CELLS = 200_000;

export interface Experiment {
  readonly role: Role;
  readonly seating: Seating;
  readonly name: string;
  readonly description: string | undefined;
  readonly bots: readonly Bot[];
  readonly axes: readonly Axis[];
  /** The baseline comes first. */
  readonly contenders: readonly Contender[];
  readonly contrasts: readonly Contrast[];
  /** As the file names them, if it does. */
  readonly namedContrasts: readonly string[] | undefined;
  /** The only one that is tested, if the file names one. */
  readonly measure: string | undefined;
  readonly until: SequentialPlan | undefined;
  /** By name, for the levels that the grid has varied. */
  readonly levelPoints: ReadonlyMap<string, LevelPoint>;
  readonly matchups: readonly Matchup[];
  readonly seeds: SeedRange;
  readonly weights: Game["reward"];
}

type ExperimentFile = z.output<ReturnType<typeof experimentSchema>>;

/** A file, or a built-in name. `seats` overrule its own. */
export function openExperiment(reference: string, choice: GameChoice, seats?: SeatOptions): Promise<Experiment> {
  const folder = libraryPath(choice.chosen ?? choice.fallback, "experiments");
  return loadExperiment(
    readYaml(findFile({ what: "experiment", folder, pattern: YAML_FILE }, reference, ".")),
    choice,
    seats,
  );
}

export async function loadExperiment(source: Source, choice: GameChoice, seats: SeatOptions = {}): Promise<Experiment> {
  refuseOtherKinds(source, "experiment", choice.fallback);
  const game = await gameFor(source, choice);
  const seating = await seatingOf(game, source, seats);
  const { role } = seating;
  const file = readWith(source, experimentSchema(role));
  source.check();
  const bots = await loadBotEntries(role, source, file);
  const written = await loadLevelEntries(seating, source, file);
  const seeds = file.seeds ?? { first: 0, count: file.until ? 10_000 : 100 };
  const axes = readAxes(source, file.grid, bots, written);
  const baseline = botNamed(source, ["baseline"], file.baseline ?? bots[0]!.name, bots);
  checkEntries(source, file, axes);
  const levelCount =
    written.reduce((sum, level) => sum + countPoints(axesOfLevel(level, axes)), 0) * (seating.opponents.length || 1);
  checkSize(
    source,
    bots.reduce((sum, bot) => sum + countPoints(axesOf(bot, axes)), 0),
    levelCount,
    seeds.count,
  );

  const { levelPoints, matchups } = await matchupsIn(seating, source, written, axes);
  const variants = await loadEach([baseline, ...bots.filter((bot) => bot !== baseline)], (base) =>
    referredFrom(source, ["grid"], () => variantsOf(base, axes)),
  );
  const inOrder = bots.flatMap((bot) => variants.flat().filter(({ base }) => base === bot));
  // Where contrasts are named, a baseline has no part of its own to play.
  const contenders = file.contrasts
    ? variants.flat()
    : [{ bot: baseline, base: baseline }, ...inOrder.filter(({ bot }) => bot !== baseline)];
  const contrasts = file.contrasts
    ? readContrasts(source, file.contrasts, bots, contenders, { isOneSided: file.until !== undefined })
    : againstFirst(contenders.length);
  checkContrasts(source, file, contrasts, levelCount, seeds.count);
  checkMeasure(source, file, contenders);
  const labelled = withUniqueNames(contenders.map(({ bot }) => bot));
  checkManifest(game, source, file, labelled, matchups);
  const { levelGrid } = file.manifest ?? {};
  return {
    role,
    seating,
    name: file.name ?? fileStem(source.file),
    description: file.description,
    bots,
    axes: levelGrid?.axes ?? axes,
    contenders: contenders.map((contender, index) => ({ ...contender, bot: labelled[index]! })),
    contrasts,
    namedContrasts: file.contrasts,
    measure: file.measure,
    until: file.until,
    matchups,
    levelPoints: levelGrid ? new Map(Object.entries(levelGrid.points)) : levelPoints,
    seeds,
    weights: { ...role.reward, ...file.reward },
  };
}

async function matchupsIn(
  seating: Seating,
  source: Source,
  written: readonly Level[],
  axes: readonly Axis[],
): Promise<Pick<Experiment, "matchups" | "levelPoints">> {
  const vary = (level: Level): Promise<ReturnType<typeof levelVariantsOf>> =>
    referredFrom(source, ["grid"], () => levelVariantsOf(seating.role.game, level, axes));
  const variants = (await loadEach(written, vary)).flat();
  const matchups = await referredFrom(source, seatPath(source), () =>
    seating.matchupsOn(variants.map(({ level }) => level)),
  );
  const points = matchups.flatMap(({ name, opposition: { opponents } }, index) => {
    const { base, point } = variants[Math.floor((index * variants.length) / matchups.length)]!;
    const against = opponents.length > 0 ? ` against ${botNames(opponents)}` : "";
    return Object.keys(point).length > 0 ? [[name, { base: base + against, point }] as const] : [];
  });
  return { matchups, levelPoints: new Map(points) };
}

/** The role that is measured decides what the rest of the file may say. A caller's paths start from the working folder. */
function seatingOf(game: Game, source: Source, given: SeatOptions): Promise<Seating> {
  const keys = ["seat", "enemy", "against", "role"];
  const written = readWith(
    source,
    seatSchema,
    Object.fromEntries(keys.map((key) => [key, valueUnder(source.data, key)])),
  );
  const absolute = (reference: string): string => (existsSync(reference) ? resolve(reference) : reference);
  const entries = (given.seat ?? given.enemy)?.map((entry) => entry.replace(/(?<==).*/s, absolute));
  const options = {
    seat: entries ?? written.seat ?? written.enemy,
    against: given.against?.map(absolute) ?? written.against,
    role: given.role ?? written.role,
  };
  // An experiment always names its trees, so one that is given a seat is never measured by default.
  const [first] = [valueUnder(source.data, "bots")].flat().map((entry) => valueUnder(entry, "bot") ?? entry);
  const named = [...(typeof first === "string" ? [first] : []), source.file];
  return referredFrom(source, seatPath(source), () => Seating.of(game, named, options, dirname(source.file)));
}

/** A manifest promises a repeat, which changed inputs or rules would not be. */
function checkManifest(
  game: Game,
  source: Source,
  { manifest }: ExperimentFile,
  bots: readonly Bot[],
  matchups: readonly Matchup[],
): void {
  if (!manifest) return;
  const [botHashes, levelHashes] = [manifest.botHashes, manifest.levelHashes].map(
    (hashes) => new Map(Object.entries(hashes)),
  );
  const changed = [
    ...(manifest.rulesVersion === game.rulesVersion ? [] : ["the rules"]),
    ...bots.filter((bot) => (botHashes!.get(bot.name) ?? botHash(bot)) !== botHash(bot)).map(({ name }) => quote(name)),
    ...matchups
      .filter(({ hash, name }) => !levelHashesAgree(levelHashes!.get(name) ?? hash, hash))
      .map(({ name }) => quote(name)),
  ];
  if (changed.length === 0) return;
  source.fail(
    source.keyAt(["manifest"]),
    `this would not be a repeat: ${listed(changed.slice(0, 5))} changed. To run it anyway, remove this key.`,
  );
}

async function loadBotEntries(role: Role, source: Source, file: ExperimentFile): Promise<Bot[]> {
  const loaded = await loadEach([...file.bots.entries()], ([index, { bot: reference, name, params }]) =>
    referredFrom(source, ["bots", index], async () =>
      (await loadBots(role, [reference], dirname(source.file))).map((bot) => ({
        ...withParams(bot, params),
        name: name ?? labelWith(bot.name, params),
      })),
    ),
  );
  return withUniqueNames(loaded.flat());
}

async function loadLevelEntries(seating: Seating, source: Source, file: ExperimentFile): Promise<Level[]> {
  const { game } = seating.role;
  const entries =
    file.levels ??
    (await seating.suitable(mainLevelsOf(game))).map((level) => ({ level, name: undefined, params: {} }));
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

function checkEntries(source: Source, file: ExperimentFile, axes: readonly Axis[]): void {
  // A manifest gives all of a script's params, as they were before the grid.
  const sections = file.manifest
    ? []
    : ([
        ["bots", "bot", file.bots],
        ["levels", "level", file.levels ?? []],
      ] as const);
  for (const [key, kind, entries] of sections) {
    const swept = axes.filter(({ of }) => of === kind).map(({ param }) => param);
    for (const [index, { params }] of entries.entries())
      for (const param of Object.keys(params).filter((name) => matchName(name, swept)))
        source.error(
          source.keyAt([key, index, "params", param]),
          `${quote(param)} is in the grid too, which would replace this value. Keep one.`,
        );
  }
}

function checkMeasure(
  source: Source,
  { contrasts, measure = "win", until }: ExperimentFile,
  contenders: readonly Contender[],
): void {
  const refuse = (message: string): never => source.fail(source.valueAt(["measure"]), message);
  if (until && measure !== "win") refuse("until decides on wins, so it takes no other measure.");
  if (!contrasts && contenders.some(({ point }) => point) && !GOALS.some((goal) => goal === measure))
    refuse(
      `a sweep's best is chosen by win or reward. To compare its points on ${measure}, name contrasts, such as "pairs".`,
    );
}

function checkSize(source: Source, botCount: number, levelCount: number, seedCount: number): void {
  const refuse = (key: string, message: string): void => source.error(source.keyAt([key]), message);
  if (botCount > MAX_CONTENDERS)
    refuse("grid", `this makes ${plural(botCount, "bot")}, and the limit is ${MAX_CONTENDERS}. Try fewer values.`);
  else if (botCount * levelCount > MAX_CELLS)
    refuse("levels", `bots times levels is ${botCount * levelCount}, and the limit is ${MAX_CELLS}.`);
  if (levelCount * seedCount > MAX_EPISODES_EACH)
    refuse("seeds", `levels times seeds is ${levelCount * seedCount}, and the limit is ${MAX_EPISODES_EACH}.`);
  source.check();
}

function checkContrasts(
  source: Source,
  { until }: ExperimentFile,
  contrasts: readonly Contrast[],
  levelCount: number,
  seedCount: number,
): void {
  const refuse = (key: string, message: string): never => source.fail(source.keyAt([key]), message);
  const kept = new Set(contrasts.map((pair) => Math.min(...pair))).size * levelCount * (until ? 1 : seedCount);
  if (until && contrasts.length === 0) refuse("until", "there is nothing to decide with only one bot.");
  if (kept > MAX_EPISODES_EACH)
    refuse("contrasts", `these would hold ${kept} episodes for pairing, and the limit is ${MAX_EPISODES_EACH}.`);
  if (contrasts.length * levelCount > MAX_PAIRED_CELLS)
    refuse(
      "contrasts",
      `contrasts times levels is ${contrasts.length * levelCount}, and the limit is ${MAX_PAIRED_CELLS}.`,
    );
}
