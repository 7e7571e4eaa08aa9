import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, unknownName } from "../base/wording.ts";
import { isFolder, readYaml } from "../files/read-file.ts";
import { findFile, YAML_FILE } from "../files/references.ts";
import { type Bot, expandBot, vocabularyOf, vocabularyOfRole } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { kindOfFile } from "../game/file-kind.ts";
import { faultsOf } from "../game/read-bot.ts";
import { descendants, subtreeUse } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { botsOf, openTree } from "./load-bots.ts";

/** A tree to test or compare: a bot's, another role's, or one from another engine. */
export interface Subject {
  /** Its file or its built-in name, for messages. */
  readonly name: string;
  /** The key under which a spec names it: `bot`, or a role such as `enemy`. */
  readonly key: string;
  readonly root: ExpandedNode;
  readonly vocabulary: Vocabulary;
  readonly bot?: Bot;
}

export interface SubjectOptions {
  /** Where paths start from. */
  readonly base?: string;
  /** By default, the file or the name says which role's tree it is. */
  readonly role?: string;
  /** A level that has a tree of this name for that role. */
  readonly level?: Level;
  readonly asForeign?: boolean;
}

/** The roles whose trees can be named, as the shooter's `enemy`. */
export function openableRolesOf({ roles }: Game): string[] {
  return Object.keys(roles).filter((role) => roles[role]!.openTree);
}

export async function openSubject(game: Game, reference: string, options: SubjectOptions = {}): Promise<Subject> {
  const { base = ".", role = roleOf(game, reference, base), level, asForeign } = options;
  const path = isAbsolute(reference) ? reference : join(base, reference);
  const name = existsSync(path) && !isFolder(path) ? path : reference;
  if (role !== undefined) {
    const own = game.roles[role]!;
    return { name, key: role, root: own.openTree!(reference, base, level), vocabulary: vocabularyOfRole(own) };
  }
  return subjectOf(name, (await openTree(game, findFile(botsOf(game), reference, base), asForeign)).bot);
}

export function subjectOf(name: string, bot: Bot): Subject {
  return { name, key: "bot", root: expandBot(bot), vocabulary: vocabularyOf(bot), bot };
}

function roleOf(game: Game, reference: string, base: string): string | undefined {
  const roles = openableRolesOf(game);
  const path = resolve(base, reference);
  if (YAML_FILE.test(reference) && existsSync(path))
    return roles.find((role) => role === kindOfFile(readYaml(relative(".", path)), game));
  const opens = (open: () => unknown): boolean => faultsOf(open).length === 0;
  if (opens(() => findFile(botsOf(game), reference, base))) return undefined;
  return roles.find((role) => opens(() => game.roles[role]!.openTree!(reference, base)));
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
export function placeIn({ name }: Pick<Subject, "name">, { at }: ExpandedNode): string {
  return at ? `${at.file ?? name}:${at.line}` : name;
}
