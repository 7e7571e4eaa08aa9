import { posix } from "node:path";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { matchName } from "../../base/wording.ts";
import type { Game } from "../../game/contract.ts";
import { keysOf, kindByKeys } from "../../game/file-kind.ts";
import { faultsOf } from "../../game/read-bot.ts";
import { type Role, rolesOf } from "../../game/role.ts";
import { formatOf, TREE_FORMATS } from "../../language/formats.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { TREE_FILE_KEYS } from "../../language/read-tree-file.ts";
import { isArchive } from "./archives.ts";
import { type Entry, UNREAD_FOLDER } from "./entries.ts";

/** Larger than any bot that people type. Parsing YAML takes over two seconds a megabyte, so a stray log is never parsed. */
const SMALL_BYTES = 16 * 1024;

const PLAIN_FILE = /(\.txt|^[^.]*)$/i;
/** What `btlab init` calls a tree. */
export const TREE_NAME = /^(bot|enemy)\.[^/]+$/i;
const NAMED_AS_TREE = /(^|\/)(bot|enemy)\b[^/]*$/i;
/** What `btlab init`, `btlab run` and npm put beside a bot. */
const NOT_A_TREE =
  /(^|\/)((schemas|levels|results|given)\/|(readme|rubric|spec|nodes|game|package|package-lock|tsconfig)(-\d+)?\.[^/]+$)/i;

/**
 * `bot` has a bot's marks. `note` has them too, but is plain text that may only be talking about a tree.
 * `attempt` has a bot's extension and no marks of any kind, as an empty or badly broken bot does.
 */
export type Contents = "bot" | "note" | "attempt" | "other";

/** A handout has the opponents, and they are nobody's work. */
export function mayHoldBot({ path }: Entry): boolean {
  return !/(^|\/)opponents\//.test(path) && (formatOf(path) !== undefined || PLAIN_FILE.test(posix.basename(path)));
}

/** An archive or a folder that could not be opened. */
export function mayHideBot({ path, problem }: Entry): boolean {
  return problem !== undefined && (isArchive(path) || path.endsWith(UNREAD_FOLDER));
}

export function isNamedAsTree({ path }: Entry): boolean {
  return NAMED_AS_TREE.test(path);
}

/** The role whose starter has the name of this file, as `enemy.yaml` does. */
export function roleNamedBy(path: string, game: Game): Role | undefined {
  const word = /^[a-z]+/i.exec(posix.basename(path))?.[0] ?? "";
  return rolesOf(game).find(({ noun }) => matchName(word, [noun]));
}

export async function contentsOf(entry: Entry, role?: Role): Promise<Contents> {
  const { path, size } = entry;
  const text = size <= MAX_FILE_BYTES ? decodeText(await entry.read()) : "";
  const unmarked = NOT_A_TREE.test(path) ? "other" : "attempt";
  const format = formatOf(path);
  if (format && format !== "YAML") {
    const mayBeBroken = format === "XML" ? NAMED_AS_TREE.test(path) : unmarked === "attempt";
    return TREE_FORMATS[format].holdsTree(text) ? "bot" : mayBeBroken ? "attempt" : "other";
  }
  const keys = topKeys(text);
  const kind = kindByKeys(keys, role?.game);
  if (!["bot", role?.noun].includes(kind ?? "bot") || (keys.includes("$schema") && !kind)) return "other";
  // A large file is taken for a bot only by its name, or if it is data that has no key but a bot's.
  const isLikeBot = kind && format && keys.every((key) => matchName(key, TREE_FILE_KEYS));
  if (text.length > SMALL_BYTES && !isLikeBot && !NAMED_AS_TREE.test(path)) return "other";
  if (format) return kind ? "bot" : unmarked;
  return kind ? "note" : "other";
}

export async function isSpec(entry: Entry): Promise<boolean> {
  return (
    formatOf(entry.path) === "YAML" &&
    entry.size <= MAX_FILE_BYTES &&
    kindByKeys(topKeys(decodeText(await entry.read()))) === "spec"
  );
}

function topKeys(text: string): string[] {
  const content = text.replaceAll("\u00A0", " ").replace(/^[ \t]*(#|---|%).*/gm, "");
  const [, indent = "", first] = /^( *)(\S)/m.exec(content) ?? [];
  if (first === "{") return keysInBraces(text);
  return [...content.matchAll(/^( *)["']?([\w$][\w -]{0,40})["']? *:/gm)].flatMap(([, own, key]) =>
    own!.length <= indent.length ? key! : [],
  );
}

/** JSON is tried first, since it is parsed hundreds of times sooner, and logs are written in it. */
function keysInBraces(text: string): string[] {
  try {
    return Object.keys(JSON.parse(text) as object);
  } catch {
    let keys: string[] = [];
    if (text.length <= SMALL_BYTES && /\btree["']?\s*:/i.test(text))
      faultsOf(() => (keys = keysOf(parseYaml(text, ""))));
    return keys;
  }
}
