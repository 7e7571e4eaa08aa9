import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Explorable } from "../analysis/explore/model.ts";
import type { ExploreOptions } from "../analysis/explore/search.ts";
import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, notInTree } from "../base/wording.ts";
import { isFolder } from "../files/read-file.ts";
import { findFile } from "../files/references.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import type { LeafResolution } from "../game/read-bot.ts";
import { type Role, roleInSeat, roleOf } from "../game/role.ts";
import { unusedSubtrees } from "../language/read-tree-file.ts";
import { descendants, subtreeUse } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { botsOf, roleOfBuiltIn } from "./load-bots.ts";
import { openTree, openTreeAs } from "./open-tree.ts";
import { npcSeatIn } from "./seating.ts";
import type { LoadedSetup, TreeSetup } from "./tree-setup.ts";

/** A tree to test or compare: one for any role, or one from another engine. */
export interface Subject extends Explorable {
  /** Its file or its built-in name, for messages. */
  readonly name: string;
  /** The key under which a spec names it, which is its role's noun. */
  readonly key: string;
  readonly bot?: Bot;
  /** Set if a program gave it, so that no spec can name it. */
  readonly hasNoFile?: boolean;
  readonly setup?: TreeSetup;
  /** The same tree in each other dialect that fits its file. */
  readonly others?: readonly Subject[];
}

export interface SubjectOptions {
  /** Where paths start from. */
  readonly base?: string;
  /** By default, the file or the name says. */
  readonly role?: Role;
  /** A level that has a seat of this name. */
  readonly level?: Level;
  readonly leaves?: LeafResolution;
  readonly setup?: LoadedSetup;
}

/** A file, a built-in name, or a tree that a program has made. */
export type TreeReference = string | Bot;

export async function openSubject(
  game: Game,
  reference: TreeReference,
  options: SubjectOptions = {},
): Promise<Subject> {
  if (typeof reference !== "string") return { ...subjectOf(reference.name, reference, options.setup), hasNoFile: true };
  const { base = ".", level, leaves = "if marked", setup, role = roleOfBuiltIn(game, reference, base) } = options;
  if (level) {
    const seat = npcSeatIn(game, level, reference);
    const { noun, vocabulary } = roleInSeat(game, seat);
    return { name: reference, key: noun, root: game.npcs!.treeIn(level, seat), vocabulary, setup };
  }
  const path = isAbsolute(reference) ? reference : join(base, reference);
  const file = findFile(botsOf(role ?? roleOf(game)), reference, base);
  const { bot } = await (role ? openTreeAs(role, file, { leaves, setup }) : openTree(game, file, { leaves, setup }));
  return subjectOf(existsSync(path) && !isFolder(path) ? path : reference, bot, setup);
}

export function subjectOf(name: string, bot: Bot, setup?: TreeSetup): Subject {
  return {
    name,
    key: bot.role.noun,
    root: expandBot(bot),
    vocabulary: vocabularyOf(bot),
    isForeign: bot.foreign !== undefined,
    dialect: bot.foreign?.dialect,
    bot,
    setup,
    others: bot.foreign?.others?.map((other) => subjectOf(name, other, setup)),
  };
}

/** The tree in each dialect that fits it. */
export function readingsOf(subject: Subject): Subject[] {
  return [subject, ...(subject.others ?? [])];
}

/** How a tree is ticked and explored, as its user has set it up. */
export function exploreOptionsOf(game: Game, { setup }: Subject, limit?: number): ExploreOptions {
  return { tickSeconds: setup?.tickSeconds ?? 1 / game.ticksPerSecond, actions: setup?.actions, limit };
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
  if (type === undefined)
    throw new InputError([{ severity: "error", kind: "not in tree", message: notInTree("subtree", subtree, names) }]);
  if (type === bot?.mainName) return subject;
  return {
    ...subject,
    root: bot ? expandBot({ ...bot, tree: subtreeUse(type) }) : uses.find((use) => use.type === type)!,
    others: subject.others?.map((other) => partOf(other, type)),
  };
}

/** The subtree that is named. With none named, the whole, or else each tree that no other uses. */
export function partsChosen({ bot }: Subject, subtree: string | undefined): (string | undefined)[] {
  return subtree === undefined && bot?.lacksMainTree ? unusedSubtrees({ subtrees: bot.subtrees }) : [subtree];
}

/** As in `bot.yaml:12`. */
export function placeIn({ name }: Pick<Subject, "name">, { at }: Pick<ExpandedNode, "at">): string {
  return at ? `${at.file ?? name}:${at.line}` : name;
}
