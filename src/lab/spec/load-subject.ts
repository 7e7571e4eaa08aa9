import { dirname, isAbsolute, join } from "node:path";
import { listed, quote } from "../../base/wording.ts";
import { referredFrom } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { playable } from "../../game/read-bot.ts";
import { type Role, roleOf, rolesOf } from "../../game/role.ts";
import { readDeclaredLeaves } from "../../language/declared-leaves.ts";
import { readTree } from "../../language/read-tree.ts";
import type { Path, Source } from "../../language/source.ts";
import { loadBot } from "../../load/load-bots.ts";
import { loadLevels } from "../../load/load-levels.ts";
import { openSubject, partOf, type Subject, subjectOf, type TreeReference } from "../../load/subject.ts";
import { type LoadedSetup, loadSetup, setupIn, type TreeSetup } from "../../load/tree-setup.ts";
import { coreVocabulary } from "../../tree/core.ts";
import { isLeaf, type NodeDefinition } from "../../tree/definition.ts";
import { expand } from "../../tree/expand.ts";
import { standIn } from "../../tree/stand-in.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import type { SubjectFields } from "./schema.ts";

/** Where a case is written. */
export interface Located {
  readonly game: Game;
  readonly source: Source;
  readonly path: Path;
}

/** The tree that a case is about. */
export interface CaseSubject {
  readonly subject: Subject;
  /** All of the file's tree, if it is in a file. Cases that name the same file share this object. */
  readonly whole?: Subject;
}

/** Opens the trees that one spec's cases name, each once. */
export class Subjects {
  readonly #opened = new Map<string, Promise<Subject>>();
  readonly #replacement: TreeReference | undefined;
  readonly #submission: Subject | undefined;
  readonly #overrides: TreeSetup;
  readonly #isUntrusted: boolean;
  readonly #setups = new Map<string, Promise<LoadedSetup>>();

  /**
   * `replacement` takes the place of every tree that is named. One that is already open is a submission.
   * `overrides` take the place of the cases' own keys. If the spec `isUntrusted`, no code runs outside the sandbox on its word.
   */
  constructor(replacement?: TreeReference | Subject, overrides: TreeSetup = {}, isUntrusted = false) {
    if (typeof replacement === "object" && "root" in replacement) this.#submission = replacement;
    else this.#replacement = replacement;
    this.#overrides = overrides;
    this.#isUntrusted = isUntrusted;
  }

  /** That of a replacement that is already open. */
  get role(): Role | undefined {
    return this.#loaded?.role;
  }

  get #loaded(): Bot | undefined {
    return typeof this.#replacement === "object" ? this.#replacement : this.#submission?.bot;
  }

  /** `scripted` are names that an inline tree may use as leaves. */
  async of(located: Located, fields: SubjectFields, scripted: readonly string[] = []): Promise<CaseSubject> {
    const { game, source, path } = located;
    const keys = ["tree", ...rolesOf(game).map(({ noun }) => noun), "xml"];
    const [key = this.#replacement ? "bot" : "", ...others] = keys.filter((one) => fields[one as "bot"] !== undefined);
    if (key === "" || others.length > 0)
      source.fail(
        source.valueAt(path),
        `a case needs exactly one of ${listed(keys)}${key ? "" : ", unless --bot gives the tree"}.`,
      );
    if (key !== "tree" && (fields.params ?? fields.subtrees ?? fields.leaves) !== undefined)
      source.error(source.valueAt(path), "params and subtrees go with a tree. A file brings its own.");
    const isStored = key !== "tree" && key !== "xml";
    const setup = await referredFrom(source, path, () => this.#setupOf(located, fields));
    const whole =
      key === "tree"
        ? { ...inlineSubject(located, fields, scripted), setup }
        : await referredFrom(source, [...path, key], () =>
            isStored ? this.#stored(located, fields, key, setup) : xmlSubject(located, fields.xml!, setup),
          );
    const subject = await referredFrom(source, [...path, "subtree"], () => partOf(whole, fields.subtree));
    return { subject, ...(isStored && { whole }) };
  }

  async botFor(role: Role, reference: string, base: string): Promise<Bot> {
    const replacement = this.#replacement;
    if (this.#loaded) return playable(this.#loaded);
    return typeof replacement === "string" ? loadBot(role, replacement) : loadBot(role, reference, base);
  }

  /** No spec has a say in how a submission is run, and a spec trusts only the trees that it names. */
  async #setupOf({ source }: Located, fields: SubjectFields): Promise<LoadedSetup> {
    if (this.#submission) return {};
    const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(source.file), path));
    const nodes = fields.nodes === undefined || this.#isUntrusted ? undefined : beside(fields.nodes);
    const trusted = this.#isUntrusted || this.#replacement ? undefined : fields.trusted;
    const setup = {
      ...setupIn({ ...fields, include: fields.include?.map(beside), nodes, trusted }),
      ...this.#overrides,
    };
    const id = JSON.stringify(setup);
    if (!this.#setups.has(id)) this.#setups.set(id, loadSetup(setup));
    return this.#setups.get(id)!;
  }

  async #stored({ game, source }: Located, fields: SubjectFields, key: string, setup: LoadedSetup): Promise<Subject> {
    if (this.#submission) return this.#submission;
    const [reference, base] = [
      this.#replacement ?? fields[key as "bot"]!,
      this.#replacement ? "." : dirname(source.file),
    ];
    const id = JSON.stringify([key, fields[key as "bot"], fields.level, setupIn(setup)]);
    const open = async (): Promise<Subject> => {
      const [level] =
        fields.level === undefined || this.#replacement ? [] : await loadLevels(game, [fields.level], base);
      const subject = await openSubject(game, reference, {
        base,
        setup,
        ...(key !== "bot" && { level, role: roleOf(game, key) }),
      });
      return level ? { ...subject, name: fields.level! } : subject;
    };
    if (!this.#opened.has(id)) this.#opened.set(id, open());
    return this.#opened.get(id)!;
  }
}

async function xmlSubject({ game, source }: Located, text: string, setup: LoadedSetup): Promise<Subject> {
  const { openXml } = await import("../../load/xml-tree.ts");
  // The name keeps the spec's folder, from which includes start.
  const name = `${source.file} (xml)`;
  return subjectOf(name, (await openXml(roleOf(game), name, text, undefined, "if marked", setup)).bot, setup);
}

function inlineSubject({ game, source, path }: Located, fields: SubjectFields, scripted: readonly string[]): Subject {
  const known = roleOf(game).vocabulary.with(
    readDeclaredLeaves(source, fields.leaves, [...path, "leaves"]).map(({ definition }) => definition),
  );
  const vocabulary = known.with(scripted.flatMap((name) => declareScripted(source, [...path, "script", name], known)));
  const document = readTree(source, path, fields, vocabulary);
  const unknown = source.diagnostics.find(({ kind }) => kind === "unknown node");
  if (unknown)
    source.warn(
      unknown.at,
      'a leaf that you made up needs its own name under "script", or to be declared, as in "leaves: { conditions: [Ok], actions: [Go] }".',
    );
  source.check();
  return { name: source.file, key: "tree", root: expand(document, vocabulary), vocabulary };
}

/** A scripted leaf accepts the options of any leaf that it hides, and needs none of them. */
function declareScripted(source: Source, path: Path, known: Vocabulary): NodeDefinition[] {
  const name = String(path.at(-1));
  const hidden = known.find(name);
  if (hidden?.takesAnyOptions || name.includes("(")) return [];
  if (hidden && !isLeaf(hidden)) {
    source.error(source.keyAt(path), `${quote(name)} is a node type, so it cannot be scripted. Choose another name.`);
    return [];
  }
  if (coreVocabulary.find(name))
    source.warn(source.keyAt(path), `this script hides the built-in leaf ${hidden!.name}.`);
  const options = Object.entries(hidden?.options ?? {}).map(([key, option]) => [
    key,
    { ...option, default: option.default ?? false },
  ]);
  return [standIn(hidden?.name ?? name, { options: Object.fromEntries(options) as NodeDefinition["options"] })];
}
