import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseDocument, type YAMLMap } from "yaml";
import { InputError, type Position } from "../base/diagnostic.ts";
import { MAX_FILE_BYTES, refuseMergeConflict } from "../base/text.ts";
import { quote } from "../base/wording.ts";
import { Source, type Span } from "./source.ts";
import { explainSyntaxErrors } from "./yaml-typos.ts";

/** Both count what aliases stand for. */
const MAX_VALUES = 200_000;
const MAX_NESTING = 400;

interface Converted {
  readonly value: unknown;
  readonly span: Span;
  readonly size: number;
  readonly height: number;
}

export function parseYaml(text: string, file: string, maxBytes = MAX_FILE_BYTES): Source {
  if (text.length > maxBytes) throw new InputError(`is over the limit of ${maxBytes / 1024} KiB.`, file);
  if (text.includes("\0")) throw new InputError("is not a text file. Save it as plain text, in UTF-8.", file);
  if (text.startsWith("{\\rtf"))
    throw new InputError(
      "is rich text (RTF). Save it as plain text: in TextEdit, choose Format, then Make Plain Text.",
      file,
    );
  refuseMergeConflict(text, file);
  // Text pasted from a page or a PDF has no-break spaces, which look like the spaces that YAML needs.
  const lines = text.replaceAll("\u00A0", " ").split(/\r\n?|\n/);
  const lineCounter = new LineCounter();
  // Our own check for repeated keys takes linear time, and the library's does not.
  const document = parseDocument(withoutEmptyDocuments(lines).join("\n"), {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
  });
  const converter = new Converter(file, lineCounter);
  if (document.errors.length > 0) {
    const errors = document.errors.map((error) => ({
      code: error.code,
      message: error.message,
      at: converter.position(error.pos[0]),
    }));
    throw new InputError(explainSyntaxErrors(errors, lines, file));
  }

  const { value, span } = converter.convert(document.contents, { line: 1, column: 1 }, 0);
  if (value === null) throw new InputError("the file is empty.", file, span.at);
  const source = new Source(file, value, span, lines);
  for (const { key, at } of converter.repeats)
    source.error(at, `${quote(key)} is written twice here. Remove or rename one.`);
  return source;
}

/** People end a file with the line of dashes that they began it with, which in YAML starts a second document. */
function withoutEmptyDocuments(lines: readonly string[]): readonly string[] {
  const last = lines.findLastIndex((line) => !/^(---|\.\.\.)?\s*(#.*)?$/.test(line));
  return lines.map((line, index) => (index > last && /^(---|\.\.\.)/.test(line) ? "" : line));
}

/** Turns the library's nodes into plain data and spans. An alias shares its anchor's data, so a bomb never goes off. */
class Converter {
  readonly repeats: { key: string; at: Position }[] = [];
  readonly #file: string;
  readonly #lineCounter: LineCounter;
  readonly #anchors = new Map<string, Converted>();

  constructor(file: string, lineCounter: LineCounter) {
    this.#file = file;
    this.#lineCounter = lineCounter;
  }

  position(offset: number): Position {
    const { line, col } = this.#lineCounter.linePos(offset);
    return { line, column: col };
  }

  convert(node: ParsedNode | null, fallback: Position, depth: number): Converted {
    const at = node ? this.position(node.range[0]) : fallback;
    if (depth > MAX_NESTING) this.#refuse(at, `nests more than ${MAX_NESTING} levels deep. Make it shallower.`);
    const contents = this.#convertContents(node, at, depth);
    const isTagged = [node, isMap(node) ? node.items[0]?.key : null].some((one) => one?.tag?.startsWith("!"));
    const converted = isTagged ? { ...contents, span: { ...contents.span, isTagged } } : contents;
    if (depth + converted.height > MAX_NESTING) this.#refuse(at, `its aliases nest over ${MAX_NESTING} levels deep.`);
    if (converted.size > MAX_VALUES) {
      this.#refuse(at, `holds over ${MAX_VALUES} values once its aliases (*name) are expanded. Use fewer aliases.`);
    }
    if (node?.anchor) this.#anchors.set(node.anchor, converted);
    return converted;
  }

  #convertContents(node: ParsedNode | null, at: Position, depth: number): Converted {
    if (isAlias(node)) {
      const fix =
        "Define it with & before this point and outside this value, or put text that starts with * in quotes.";
      return this.#anchors.get(node.source) ?? this.#refuse(at, `unknown alias ${quote(`*${node.source}`)}. ${fix}`);
    }
    if (isMap(node)) return this.#convertMap(node, at, depth);
    if (!isSeq(node)) return { value: node?.value ?? null, span: { at }, size: 1, height: 0 };
    const items = node.items.map((item) => this.convert(item, at, depth + 1));
    return collection(
      items.map(({ value }) => value),
      at,
      new Map(items.entries()),
    );
  }

  #convertMap(map: YAMLMap.Parsed, at: Position, depth: number): Converted {
    const parts = new Map<string, Converted>();
    for (const pair of map.items) {
      const keyAt = pair.key ? this.position(pair.key.range[0]) : at;
      if (!isScalar(pair.key)) this.#refuse(keyAt, "a key must be plain text. Check the brackets and colons here.");
      const key = pair.key.source;
      const part = this.convert(pair.value, keyAt, depth + 1);
      if (parts.has(key)) this.repeats.push({ key, at: keyAt });
      else parts.set(key, { ...part, span: { ...part.span, keyAt } });
    }
    return collection(Object.fromEntries([...parts].map(([key, { value }]) => [key, value])), at, parts);
  }

  #refuse(at: Position, message: string): never {
    throw new InputError(message, this.#file, at);
  }
}

function collection(value: unknown, at: Position, parts: Map<string | number, Converted>): Converted {
  const spans = new Map<string | number, Span>();
  let size = 1;
  let height = 0;
  for (const [key, part] of parts) {
    spans.set(key, part.span);
    size += part.size;
    height = Math.max(height, part.height + 1);
  }
  return { value, span: { at, parts: spans }, size, height };
}
