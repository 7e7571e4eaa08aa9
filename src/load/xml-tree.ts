import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { type Diagnostic, InputError, type Position } from "../base/diagnostic.ts";
import { decodeExactly } from "../base/text.ts";
import { readBytes } from "../files/read-file.ts";
import { XML_FILE } from "../files/references.ts";
import { vocabularyOf } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { faultsOf, type GamesLeaves, lackOf, type OpenedTree } from "../game/read-bot.ts";
import { builtInVocabulary, isBuiltIn } from "../language/built-in.ts";
import { Source } from "../language/source.ts";
import { GAME_ATTRIBUTE } from "../language/xml/nodes.ts";
import { readProject, type XmlFolder } from "../language/xml/project.ts";
import { readXml, type XmlTreeFile } from "../language/xml/read-xml.ts";
import { isLeaf } from "../tree/definition.ts";
import { descendants } from "../tree/document.ts";
import { obstacleOf } from "../tree/stand-in.ts";

/** Two ports that differ only in a garbled character would be taken for the same, so no character may be. */
export function readXmlText(file: string): string {
  return decodeExactly(readBytes(file), file);
}

/** The files on this machine. */
const DISK: XmlFolder = {
  locate: (includer, path) => (isAbsolute(path) ? path : join(dirname(includer), path.replaceAll("\\", "/"))),
  async read(file) {
    if (!XML_FILE.test(file)) throw new InputError("its name does not end in .xml.");
    return existsSync(file) ? readXmlText(file) : undefined;
  },
};

/** A tree from BehaviorTree.CPP's XML. */
export async function openXml(
  game: Game,
  file: string,
  text: string,
  folder = DISK,
  games: GamesLeaves = "if it has them all",
): Promise<OpenedTree> {
  const source = new Source(file, undefined);
  const project = await readProject(source, text, folder);
  let asGames: XmlTreeFile | undefined;
  const faults = faultsOf(() => (asGames = readXml(source.fork(), project, vocabularyOf({ game }))));
  const whyUnplayable = asGames ? hindrances(game, source, asGames) : faults;
  const isMarked = project.root.attributes[GAME_ATTRIBUTE] === game.name;
  if (whyUnplayable.length === 0 && (games === "if marked" ? isMarked : games !== "never"))
    return { source, bot: { ...readXml(source, project, vocabularyOf({ game })).file, game } };

  // A game's own composites and decorators still count, or a tree could never be tested with them.
  const branches = vocabularyOf({ game }).definitions.filter((one) => !isLeaf(one) && !isBuiltIn(one));
  const { file: treeFile, leaves, vocabulary } = readXml(source, project, builtInVocabulary.with(branches));
  const isMostlyGames =
    leaves.filter(({ definition }) => vocabularyOf({ game }).find(definition.name)).length > leaves.length / 2;
  if (isMostlyGames && leaves.length > 2) for (const { at, message } of whyUnplayable) source.warn(at, message);
  return { source, bot: { ...treeFile, game, foreign: { vocabulary, whyUnplayable } } };
}

function hindrances(game: Game, source: Source, { file, leaves, vocabulary }: XmlTreeFile): Diagnostic[] {
  const error = (message: string, at?: Position): Diagnostic => ({ severity: "error", message, file: source.file, at });
  const nodes = [file.tree, ...Object.values(file.subtrees)].flatMap(descendants);
  return [
    ...(leaves.length > 0 ? [lackOf(game, source, leaves)] : []),
    ...nodes
      .filter((node) => obstacleOf(node, vocabulary))
      .slice(0, 5)
      .map((node) => error(obstacleOf(node, vocabulary)!, node.at)),
    ...(file.lacksMainTree
      ? [error("this file has several trees. Name the one to play with main_tree_to_execute.")]
      : []),
  ];
}
