import { resolve } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, quote, unknownName } from "../base/wording.ts";
import { builtInFiles, loadEach } from "../files/references.ts";
import { type Bot, expandBot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { duelOf, enemyPlacesOf, enemySideOf, playerSideOf } from "../game/enemy-side.ts";
import { labelWith } from "../game/with-params.ts";
import { fileStem } from "../language/read-tree-file.ts";
import { botsOf, loadBot, loadBots } from "./load-bots.ts";
import { loadLevels } from "./load-levels.ts";

/** Which trees stand in for a level's enemies. */
export interface Casting {
  /** `overlord=boss.yaml` puts that tree in that place. With `overlord` alone, the trees that are measured take it. */
  readonly enemy?: readonly string[];
  /** The bots that a measured enemy meets. */
  readonly against?: readonly string[];
}

/** Who plays whom. With no casting, it leaves the game and its levels as they are. */
export class Cast {
  /** The side whose trees are measured, and those trees' files or names. */
  readonly game: Game;
  readonly references: readonly string[];
  /** Set if they are enemies. */
  readonly place: string | undefined;
  readonly opponents: readonly Bot[];
  readonly #standIns: ReadonlyMap<string, Bot>;

  private constructor(
    game: Game,
    references: readonly string[],
    place: string | undefined,
    opponents: readonly Bot[],
    standIns: ReadonlyMap<string, Bot>,
  ) {
    this.game = place === undefined ? game : enemySideOf(game);
    this.references = references;
    this.place = place;
    this.opponents = opponents;
    this.#standIns = standIns;
  }

  /** A tree that is given a place is itself measured there if no other tree is named. */
  static async of(game: Game, named: readonly string[], { enemy = [], against }: Casting, base = "."): Promise<Cast> {
    const entries = enemy.map(entryOf);
    const twice = entries.find(({ place }, index) =>
      entries.slice(0, index).some((one) => matchName(place, [one.place])),
    );
    if (twice) throw new InputError(`the enemy ${quote(twice.place)} is given twice.`);
    const isOnlyTree = ({ tree }: Entry): boolean => named.every((one) => resolve(base, one) === resolve(base, tree!));
    const open = entries.filter(({ tree }) => tree === undefined);
    const [measured, another] = open.length > 0 ? open : entries.filter(isOnlyTree).slice(0, named.length ? 1 : 2);
    if (another)
      throw new InputError(
        `only one enemy is measured at a time, and this could be ${measured!.place} or ${another.place}. Name its file first, and give the other its own, as in ${another.place}=FILE.`,
      );
    if (!measured && against)
      throw new InputError(
        "against names the bots that a measured enemy meets. Name its place too, with enemy and no file.",
      );
    const bot = measured && named.find((one) => matchName(one, builtInFiles(botsOf(game)).map(fileStem)));
    if (bot)
      throw new InputError(
        `${bot} is a bot, so it cannot be ${measured.place}. The bots that an enemy meets go after --against.`,
      );
    const standIns = await loadEach(
      entries.filter((entry) => entry !== measured),
      async ({ place, tree }) => [place, await loadBot(enemySideOf(game), tree!, base)] as const,
    );
    const rivals = against ?? game.library?.enemies?.panel.slice(-1) ?? [];
    const opponents = measured ? await loadBots(game, rivals, base) : [];
    if (measured && opponents.length === 0) throw new InputError("name the bots that this enemy meets, with against.");
    const references = named.length === 0 && measured?.tree !== undefined ? [measured.tree] : named;
    return new Cast(game, references, measured?.place, opponents, new Map(standIns));
  }

  /** Of the levels that would be played by default, those that have a place of this cast's. */
  async suitable(references: readonly string[]): Promise<readonly string[]> {
    const game = playerSideOf(this.game);
    const places = this.place === undefined ? [...this.#standIns.keys()] : [this.place];
    if (places.length === 0) return references;
    const suits = async (reference: string): Promise<boolean> =>
      (await loadLevels(game, [reference])).every((level) => places.some((place) => this.#placeIn(level, place)));
    for (const candidates of [references, [game.library?.enemies?.arena ?? []].flat()]) {
      const verdicts = await loadEach(candidates, suits);
      if (verdicts.includes(true)) return candidates.filter((_, index) => verdicts[index]);
    }
    return references;
  }

  /** The levels with the other trees in their places. For a measured enemy, a duel with each opponent on each. */
  stage(levels: readonly Level[]): Level[] {
    for (const place of this.#standIns.keys())
      if (!levels.some((level) => this.#placeIn(level, place))) this.#refuse(place, levels);
    return levels.flatMap((written) => {
      const level = this.#withStandIns(written);
      if (this.place === undefined) return level;
      const place = this.#placeIn(level, this.place) ?? this.#refuse(this.place, [level]);
      return this.opponents.map((opponent) => duelOf(opponent, { level, place }));
    });
  }

  #withStandIns(written: Level): Level {
    const found = [...this.#standIns].flatMap(([name, tree]) => {
      const place = this.#placeIn(written, name);
      return place === undefined ? [] : { place, tree };
    });
    if (found.length === 0) return written;
    const fill = (level: Level, { place, tree }: (typeof found)[number]): Level =>
      enemyPlacesOf(this.game).fill({ level, place }, expandBot(tree));
    const names = Object.fromEntries(found.map(({ place, tree }) => [place, tree.name]));
    return { ...found.reduce(fill, written), name: labelWith(written.name, names) };
  }

  #placeIn(level: Level, place: string): string | undefined {
    return matchName(place, enemyPlacesOf(this.game).placesIn(level));
  }

  #refuse(place: string, levels: readonly Level[]): never {
    const known = [...new Set(levels.flatMap((level) => enemyPlacesOf(this.game).placesIn(level)))];
    const where = listed(levels.slice(0, 3).map(({ name }) => name));
    throw new InputError(`in ${where}, ${unknownName("enemy", place, known)} Or name a level that has it.`);
  }
}

interface Entry {
  readonly place: string;
  readonly tree: string | undefined;
}

function entryOf(text: string): Entry {
  const [, place, tree] = /^\s*([^=]*[^=\s])\s*(?:=\s*(\S.*))?$/s.exec(text) ?? [];
  if (place === undefined || /[/\\]|\.(ya?ml|json|xml)$/i.test(place))
    throw new InputError(`an enemy is given as its place in the level, or as PLACE=FILE, and not as ${quote(text)}.`);
  return { place, tree };
}
