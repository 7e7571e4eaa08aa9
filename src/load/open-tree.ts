import { type Diagnostic, InputError } from "../base/diagnostic.ts";
import { listed } from "../base/wording.ts";
import { readText, readYaml } from "../files/read-file.ts";
import { loadEach } from "../files/references.ts";
import type { Game } from "../game/contract.ts";
import { engineBot } from "../game/engine-bot.ts";
import { type LeafResolution, type OpenedTree, readAnyTree } from "../game/read-bot.ts";
import { describeTreeOf, describeWrongRole, type Role, roleOf, rolesOf } from "../game/role.ts";
import { type FormatName, formatOf, importsEngine } from "../language/formats.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { Source } from "../language/source.ts";
import type { BotFolder } from "../sandbox/bundle.ts";
import { recordingIn } from "./recording-file.ts";
import type { LoadedSetup } from "./tree-setup.ts";

// Opens a tree's file in any format, and settles which role it is for.

export interface OpenOptions {
  readonly leaves?: LeafResolution;
  readonly setup?: LoadedSetup;
  /** For a file that is not on the disk, such as a submission's: its text, and all that it may import. */
  readonly given?: { readonly text: string; readonly folder: BotFolder; readonly cpuLimitSeconds: number };
}

type Reader = (role: Role, file: string, options: OpenOptions) => Promise<OpenedTree>;

/** The larger readers are loaded only when a file needs them. */
const READERS: Readonly<Record<FormatName, Reader>> = {
  async YAML(role, file, { given, leaves }) {
    const data = given ? undefined : recordingIn(file);
    if (data) {
      const { name, tree } = (await import("../language/read-recording.ts")).readRecording(data, file);
      return { bot: engineBot(role, tree, name, file), source: new Source(file, undefined) };
    }
    const source = given ? parseYaml(given.text, file) : readYaml(file);
    return { bot: readAnyTree(role, source, { leaves }), source };
  },
  async TypeScript(role, file, { given, setup }) {
    if (!given && importsEngine(readText(file)))
      return (await import("./tree-module.ts")).openTreeModule(role, file, setup?.trusted);
    const { openScript, openScriptFile } = await import("../sandbox/open-script.ts");
    return given ? openScript(role, file, given.folder, given.cpuLimitSeconds) : openScriptFile(role, file);
  },
  async XML(role, file, { given, leaves, setup }) {
    const { includesFrom, openXml, readXmlText } = await import("./xml-tree.ts");
    return openXml(role, file, given?.text ?? readXmlText(file), given && includesFrom(given.folder), leaves, setup);
  },
};

/** How a file reads in one role. */
export type Reading = { readonly role: Role } & (OpenedTree | { readonly error: InputError });

/** How it reads in this role, and in each role that it could be for instead. There are none if it is valid in this one. */
export async function readInRoles(role: Role, file: string, options: OpenOptions): Promise<[Reading, ...Reading[]]> {
  const [own, ...others] = await readInEachRole(role, file, options);
  return [own, ...others.filter((other) => isInstead(other, own))];
}

async function readInEachRole(role: Role, file: string, options: OpenOptions): Promise<[Reading, ...Reading[]]> {
  const read = (one: Role): Promise<Reading> =>
    READERS[formatOf(file) ?? "YAML"](one, file, options).then(
      (opened) => ({ role: one, ...opened }),
      (error: unknown) => (error instanceof InputError ? { role: one, error } : Promise.reject(error)),
    );
  const own = await read(role);
  if (isValid(own)) return [own];
  const others = rolesOf(role.game).filter((other) => other !== role);
  return [own, ...(await loadEach(others, read))];
}

function isValid(reading: Reading): boolean {
  return "bot" in reading && !reading.bot.foreign;
}

function isRuledOut({ error }: { readonly role: Role; readonly error?: InputError }): boolean {
  return error?.diagnostics.some(({ kind }) => kind === "other file") === true;
}

/** A file that says which role it is for belongs to that one, even with errors. */
function isInstead(other: Reading, own: Reading): boolean {
  return isValid(other) || (isRuledOut(own) && !isRuledOut(other));
}

function unknownNodeIn({ kind, message }: Diagnostic): string | undefined {
  return kind === "unknown node" ? /"(\w+)"/.exec(message)?.[1] : undefined;
}

/** Of a file's readings, the first, unless another role knows all the nodes that the first does, and more. */
export function likeliest<One extends { readonly role: Role; readonly error?: InputError }>(
  readings: readonly One[],
): One {
  const unknownIn = ({ error }: One): string[] => error?.diagnostics.flatMap((one) => unknownNodeIn(one) ?? []) ?? [];
  const knowsMore = (other: One, best: One): boolean =>
    !isRuledOut(other) &&
    unknownIn(best).some((name) => other.role.vocabulary.find(name)) &&
    unknownIn(other).every((name) => unknownIn(best).includes(name));
  return readings.reduce((best, other) => (knowsMore(other, best) ? other : best));
}

/** The tree may have leaves that the game lacks. */
export async function openTreeAs(role: Role, file: string, options: OpenOptions = {}): Promise<OpenedTree> {
  const [own, other] = await readInRoles(role, file, options);
  if ("bot" in own && !other) return own;
  throw errorOf(own, other, file);
}

/** With no role given, a tree has the game's first, or else the only one that it can have. */
export async function openTree(game: Game, file: string, options: OpenOptions = {}): Promise<OpenedTree> {
  const reading = await readInOwnRole(game, file, options);
  if ("error" in reading) throw withRoleAdvice(reading.error, reading.role);
  return reading;
}

/** A file with mistakes in every role is read in its likeliest. */
export async function readInOwnRole(game: Game, file: string, options: OpenOptions = {}): Promise<Reading> {
  const all = await readInEachRole(roleOf(game), file, options);
  const others = all.slice(1).filter((other) => isInstead(other, all[0]));
  if (others.length > 1)
    throw new InputError(
      `this could be for the role ${listed(
        others.map(({ role }) => role.name),
        "or",
      )}. Say which with "role:" in the file, or with --role.`,
      file,
    );
  return others[0] ?? likeliest(all);
}

/** A file with mistakes may have been read in the wrong role. */
function withRoleAdvice({ diagnostics }: InputError, role: Role): InputError {
  return new InputError(
    diagnostics.map((one) => {
      const name = unknownNodeIn(one);
      const other = name && rolesOf(role.game).find(({ vocabulary }) => vocabulary.find(name));
      if (!other || other === role) return one;
      return {
        ...one,
        message: `${one.message} If this is ${describeTreeOf(other)}, add "role: ${other.name}" to the file.`,
      };
    }),
  );
}

/** A tree for another role may be the wrong file, or may use the wrong leaves, so the first few errors are kept. */
export function errorOf(own: Reading, other: Reading | undefined, file: string): InputError {
  const errors = "error" in own ? own.error.diagnostics : (own.bot.foreign?.whyUnplayable ?? []);
  if (!other) return new InputError(errors);
  const first: Diagnostic = {
    severity: "error",
    message: describeWrongRole(other.role, own.role),
    file,
    kind: "other role",
  };
  return new InputError([first, ...errors.filter(({ kind }) => kind !== "other file").slice(0, 3)]);
}
