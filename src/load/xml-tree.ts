import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, posix } from "node:path";
import { type Diagnostic, InputError, type Position, withoutRepeats } from "../base/diagnostic.ts";
import { decodeExactly, decodeText } from "../base/text.ts";
import { type Dialect, dialectNamed } from "../cpp/dialects.ts";
import { withUsersNodes } from "../cpp/own-nodes.ts";
import { readBytes } from "../files/read-file.ts";
import { faultsOf, type LeafResolution, lackOf, type OpenedTree } from "../game/read-bot.ts";
import type { Role } from "../game/role.ts";
import { builtInVocabulary, isBuiltIn } from "../language/built-in.ts";
import { formatOf } from "../language/formats.ts";
import { Source } from "../language/source.ts";
import { readInDialects } from "../language/xml/choose-dialects.ts";
import { GAME_ATTRIBUTE } from "../language/xml/nodes.ts";
import { readProject, type XmlFolder } from "../language/xml/project.ts";
import { readXml, type XmlReading } from "../language/xml/read-xml.ts";
import type { BotFolder } from "../sandbox/bundle.ts";
import { isLeaf } from "../tree/definition.ts";
import { descendants } from "../tree/document.ts";
import { obstacleOf } from "../language/obstacle.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { Bot } from "../game/bot.ts";
import type { LoadedSetup } from "./tree-setup.ts";

/** Two ports that differ only in a garbled character would be taken for the same, so no character may be. */
export function readXmlText(file: string): string {
  return decodeExactly(readBytes(file), file);
}

/** The files on this machine. */
const DISK: XmlFolder = {
  locate: (includer, path) => (isAbsolute(path) ? path : join(dirname(includer), path.replaceAll("\\", "/"))),
  async read(file) {
    if (formatOf(file) !== "XML") throw new InputError("its name does not end in .xml.");
    return existsSync(file) ? readXmlText(file) : undefined;
  },
};

/** A tree from BehaviorTree.CPP's XML. */
export async function openXml(
  role: Role,
  file: string,
  text: string,
  folder = DISK,
  resolution: LeafResolution = "if all match",
  { dialect, include, ownNodes = new Map() }: LoadedSetup = {},
): Promise<OpenedTree> {
  const { game } = role;
  const source = new Source(file, undefined);
  const project = await readProject(source, text, folder, include);
  function readWith(host: Vocabulary): XmlReading[] {
    const read = (one: Dialect): XmlReading => readXml(source, project, withUsersNodes(one, ownNodes), host);
    const isUsers = (name: string): boolean => ownNodes.has(name) || branches.some((one) => one.name === name);
    return dialect ? [read(dialectNamed(dialect))] : readInDialects(project, isUsers, read);
  }
  function opened({ warnings }: XmlReading, bot: Bot): OpenedTree {
    for (const { at, message } of warnings) source.warn(at, message);
    return { source, bot };
  }
  // A game's own composites and decorators still count, or a tree could never be tested with them.
  const branches = role.vocabulary.definitions.filter((one) => !isLeaf(one) && !isBuiltIn(one));

  let asGames: XmlReading[] = [];
  const faults = faultsOf(() => (asGames = readWith(role.vocabulary)));
  const whyUnplayable = withoutRepeats([...faults, ...asGames.flatMap((one) => hindrances(role, source, one))]);
  const isMarked = project.root.attributes[GAME_ATTRIBUTE] === game.name;
  if (whyUnplayable.length === 0 && (resolution === "if marked" ? isMarked : resolution !== "never"))
    return opened(asGames[0]!, { ...asGames[0]!.file, game, role });

  const readings = readWith(builtInVocabulary.with(branches));
  const { leaves } = readings[0]!;
  const isMostlyGames =
    leaves.filter(({ definition }) => role.vocabulary.find(definition.name)).length > leaves.length / 2;
  if (isMostlyGames && leaves.length > 2) for (const { at, message } of whyUnplayable) source.warn(at, message);
  const [first, ...others] = readings.map((reading) => ({
    ...reading.file,
    game,
    role,
    foreign: {
      vocabulary: reading.vocabulary,
      whyUnplayable,
      ...(!reading.needsEngine && { dialect: reading.dialect }),
    },
  }));
  return opened(readings[0]!, { ...first!, foreign: { ...first!.foreign, others } });
}

function hindrances(role: Role, source: Source, { file, leaves, vocabulary }: XmlReading): Diagnostic[] {
  const error = (message: string, at?: Position): Diagnostic => ({ severity: "error", message, file: source.file, at });
  const nodes = [file.tree, ...Object.values(file.subtrees)].flatMap(descendants);
  return [
    ...(leaves.length > 0 ? [lackOf(role, source, leaves)] : []),
    ...nodes
      .filter((node) => obstacleOf(node, vocabulary))
      .slice(0, 5)
      .map((node) => error(obstacleOf(node, vocabulary)!, node.at)),
    ...(file.lacksMainTree
      ? [error("this file has several trees. Name the one to play with main_tree_to_execute.")]
      : []),
  ];
}

/** A submission may include only files of its own folder. */
export function includesFrom({ read }: BotFolder): XmlFolder {
  return {
    locate: (includer, path) =>
      /^([/\\]|\w:)/.test(path) ? `/${path}` : posix.join(posix.dirname(includer), path.replaceAll("\\", "/")),
    async read(file) {
      if (/^(\/|\.\.(\/|$))/.test(file)) throw new InputError("it lies outside the bot's folder.");
      const bytes = await read(file);
      return bytes && decodeText(bytes);
    },
  };
}
