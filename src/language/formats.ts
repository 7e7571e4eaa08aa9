// The formats that a tree's file can have. `load/open-tree.ts` has the reader of each.

export interface TreeFormat {
  readonly extensions: readonly string[];
  /** Tells a tree from another file of the format, such as a module that a bot imports. */
  holdsTree(text: string): boolean;
}

export const TREE_FORMATS = {
  YAML: { extensions: ["yaml", "yml", "json"], holdsTree: () => true },
  TypeScript: {
    extensions: ["ts", "js", "mts", "mjs"],
    holdsTree: (text) => /\bexport\s+default\b|\bas\s+default\b/.test(text) && /["']btlab(\/tree.*)?["']/.test(text),
  },
  // A Groot project is such a file too.
  XML: { extensions: ["xml", "btproj"], holdsTree: (text) => /<BehaviorTree[\s>]/.test(text) },
} satisfies Record<string, TreeFormat>;

export type FormatName = keyof typeof TREE_FORMATS;

const NAMES = Object.keys(TREE_FORMATS) as FormatName[];
const EXTENSIONS = NAMES.flatMap((name) => TREE_FORMATS[name].extensions).join("|");

/** Windows hides extensions, so people save `bot.yaml.txt`. */
export const TREE_FILE = new RegExp(`(?<!\\.d)\\.(${EXTENSIONS})(?:\\.txt)?$`, "i");
const ALL_EXTENSIONS = new RegExp(`(\\.(${EXTENSIONS}|txt))+$`, "i");

export function formatOf(path: string): FormatName | undefined {
  const extension = TREE_FILE.exec(path)?.[1]!.toLowerCase();
  return NAMES.find((name) => TREE_FORMATS[name].extensions.includes(extension!));
}

export function fileStem(file: string): string {
  return file.replace(/^.*[\\/]/, "").replace(ALL_EXTENSIONS, "");
}

/** Tells a module of a game's own from a bot, which imports "btlab". */
export function importsEngine(text: string): boolean {
  return /\bfrom\s*["']btlab\/tree(\/yaml)?["']/.test(text) && !/\bfrom\s*["']btlab["']/.test(text);
}
