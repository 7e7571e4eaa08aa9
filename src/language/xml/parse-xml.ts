import sax from "sax";
import { LineCounter } from "yaml";
import { InputError, type Position } from "../../base/diagnostic.ts";
import { refuseMergeConflict } from "../../base/text.ts";

const MAX_DEPTH = 200;
const COMMENT_OR_TAG = /<!--([^]*?)(?:-->|$)|<[^!](?:"[^"]*"?|'[^']*'?|[^'">]+)*/g;

/** Text and comments mean nothing in a tree, and are dropped. */
export interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: Element[];
  readonly at: Position;
}

/** The root element. Entities are never expanded. With `isIncluded`, each position names the file. */
export function parseXml(written: string, file: string, isIncluded = false): Element {
  const lined = written.replace(/\r\n?/g, "\n");
  refuseMergeConflict(lined, file);
  // BehaviorTree.CPP's own parser lets a comment hold anything, such as a row of dashes.
  const text = lined.replace(COMMENT_OR_TAG, (all, comment?: string) =>
    comment ? `<!--${comment.replace(/-/g, " ")}${all.slice(4 + comment.length)}` : all,
  );
  const parser = sax.parser(true, { strictEntities: true } as sax.SAXOptions);
  const lines = new LineCounter();
  for (const { index } of `\n${text}`.matchAll(/\n/g)) lines.addNewLine(index);
  const open: Pick<Element, "children">[] = [{ children: [] }];

  function placeOf(offset: number): Position {
    const { line, col } = lines.linePos(Math.max(0, offset));
    return { line, column: col, ...(isIncluded && { file }) };
  }
  function refuse(message: string): never {
    throw new InputError(message, file, placeOf(parser.position - 1));
  }
  Object.assign(parser, {
    onerror({ message }: Error) {
      // BehaviorTree.CPP's own parser takes a bare & as it stands, and needs no space between attributes.
      if (/^(Invalid character (in )?entity|No whitespace between)/.test(message)) return parser.resume();
      const reason = message.split("\n")[0]!.replace(/\.$/, "");
      const unclosed = /close tag|Unclosed/.test(reason) && open.length > 1 && (open.at(-1) as Element);
      refuse(
        `this is not valid XML: ${unclosed ? `<${unclosed.tag}> on line ${unclosed.at.line} is not closed` : reason.toLowerCase()}.`,
      );
    },
    ondoctype: (declaration: string) =>
      declaration.includes("<!ENTITY") &&
      refuse("entities are not expanded, here or in BehaviorTree.CPP. Write their text out."),
    onopentag({ name, attributes }: sax.Tag) {
      if (open.length > MAX_DEPTH) refuse(`the elements are over ${MAX_DEPTH} deep here.`);
      // The parser keeps the first of two attributes of one name, and says nothing.
      const count = text.slice(parser.startTagPosition, parser.position).match(/"[^"]*"|'[^']*'/g)?.length ?? 0;
      if (count > Object.keys(attributes).length) refuse(`<${name}> has an attribute twice. Remove one.`);
      const element = { tag: name, attributes, children: [], at: placeOf(parser.startTagPosition - 1) };
      open.at(-1)!.children.push(element);
      open.push(element);
    },
    onclosetag: () => open.pop(),
  });
  parser.write(text).close();

  const [root, second] = open[0]!.children;
  if (root?.tag !== "root" || second)
    throw new InputError(
      "a BehaviorTree.CPP file has one element at its top, called <root>.",
      file,
      (second ?? root)?.at,
    );
  return root;
}
