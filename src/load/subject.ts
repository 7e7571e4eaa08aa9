import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Explorable } from "../analysis/explore/model.ts";
import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, unknownName } from "../base/wording.ts";
import { isFolder } from "../files/read-file.ts";
import { findFile } from "../files/references.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { ENEMY, enemyPlacesOf, enemySideOf, playerSideOf, sideNameOf } from "../game/enemy-side.ts";
import { faultsOf, type GamesLeaves } from "../game/read-bot.ts";
import { descendants, subtreeUse } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { botsOf, openForEitherSide } from "./load-bots.ts";

/** A tree to test or compare: a bot's, an enemy's, or one from another engine. */
export interface Subject extends Explorable {
  /** Its file or its built-in name, for messages. */
  readonly name: string;
  /** The key under which a spec names it: `bot` or `enemy`. */
  readonly key: string;
  readonly bot?: Bot;
}

export interface SubjectOptions {
  /** Where paths start from. */
  readonly base?: string;
  /** By default, the file or the name says whether it is a bot's tree or an enemy's. */
  readonly isEnemy?: boolean;
  /** A level that has an enemy of this name. */
  readonly level?: Level;
  readonly games?: GamesLeaves;
}

/** The keys under which a spec can name a file's tree. */
export function subjectKeysOf({ enemies }: Game): string[] {
  return enemies ? ["bot", ENEMY] : ["bot"];
}

export async function openSubject(game: Game, reference: string, options: SubjectOptions = {}): Promise<Subject> {
  const { base = ".", isEnemy = isBuiltInEnemy(game, reference, base), level, games = "if marked" } = options;
  const side = isEnemy ? enemySideOf(playerSideOf(game)) : game;
  if (level) {
    const places = enemyPlacesOf(game);
    const place = matchName(reference, places.placesIn(level));
    if (place === undefined) throw new InputError(unknownName(ENEMY, reference, places.placesIn(level)));
    return {
      name: reference,
      key: ENEMY,
      root: places.treeAt({ level, place }),
      vocabulary: vocabularyOf({ game: side }),
    };
  }
  const path = isAbsolute(reference) ? reference : join(base, reference);
  const name = existsSync(path) && !isFolder(path) ? path : reference;
  return subjectOf(name, (await openForEitherSide(side, findFile(botsOf(side), reference, base), games)).bot);
}

export function subjectOf(name: string, bot: Bot): Subject {
  return {
    name,
    key: sideNameOf(bot.game),
    root: expandBot(bot),
    vocabulary: vocabularyOf(bot),
    isForeign: bot.foreign !== undefined,
    bot,
  };
}

function isBuiltInEnemy(game: Game, reference: string, base: string): boolean {
  const has = (side: Game): boolean => faultsOf(() => findFile(botsOf(side), reference, base)).length === 0;
  return game.enemies !== undefined && !has(game) && has(enemySideOf(game));
}

/** One of its subtrees, which need not be in use. With no name it is the whole, if there is such a thing. */
export function partOf(subject: Subject, subtree: string | undefined): Subject {
  const { bot, name, root } = subject;
  const uses = descendants(root).filter((node) => node.subtree);
  const names = bot
    ? [...Object.keys(bot.subtrees), ...(bot.mainName ? [bot.mainName] : [])]
    : [...new Set(uses.map(({ type }) => type))];
  if (subtree === undefined) {
    if (!bot?.lacksMainTree) return subject;
    throw new InputError(
      `this file has several trees, and no main one. Choose ${listed(names.slice(0, 20), "or")}, with --subtree or a spec's subtree key.`,
      name,
    );
  }
  const type = names.includes(subtree) ? subtree : matchName(subtree, names);
  if (type === undefined) throw new InputError(unknownName("subtree", subtree, names));
  if (type === bot?.mainName) return subject;
  return {
    ...subject,
    root: bot ? expandBot({ ...bot, tree: subtreeUse(type) }) : uses.find((use) => use.type === type)!,
  };
}

/** As in `bot.yaml:12`. */
export function placeIn({ name }: Pick<Subject, "name">, { at }: Pick<ExpandedNode, "at">): string {
  return at ? `${at.file ?? name}:${at.line}` : name;
}
