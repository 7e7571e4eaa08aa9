import { InputError } from "../../base/diagnostic.ts";
import { listed, listSome, plural, quote } from "../../base/wording.ts";
import { canvas } from "../platforms/canvas.ts";
import { folders } from "../platforms/folders.ts";
import type { Platform } from "../platforms/platform.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { isArchive } from "./archives.ts";
import type { Entry } from "./entries.ts";
import { mayHoldBot, contentsOf } from "./file-contents.ts";
import type { LayoutName } from "./layout-names.ts";

/**
 * The one layout that accounts for everything that could be a student's work. A download is never read partly one way
 * and partly another, since the ids of two platforms have nothing to do with each other.
 */
export async function recognise(entries: readonly Entry[], wanted?: LayoutName): Promise<Platform> {
  if (wanted === folders.name) return folders;
  const work: Entry[] = [];
  for (const entry of entries) if (await mayBeWork(entry)) work.push(entry);
  const claims = PLATFORMS.filter(({ name }) => name === (wanted ?? name))
    .map((layout) => {
      const claimed = new Set(layout.claim(entries));
      return {
        layout,
        claimed: claimed.size,
        strays: work.filter((entry) => !claimed.has(entry)),
      };
    })
    // Two numbers in the odd name of a class are more likely a date than a Canvas user's ids.
    .filter(({ claimed, layout, strays }) => claimed > (layout === canvas && !wanted ? strays.length / 2 : 0))
    .toSorted((a, b) => b.claimed - a.claimed);
  const [likeliest] = claims;
  if (!likeliest && wanted) throw new InputError(`no file here is named as --layout ${wanted} expects.`);
  if (!likeliest) return folders;

  const fitting = claims.filter(({ strays }) => strays.length === 0).map(({ layout }) => layout);
  // Canvas marks a name only by two numbers, which any other platform's names may hold as well.
  const [found, ...others] = fitting.length > 1 ? fitting.filter((layout) => layout !== canvas) : fitting;
  if (found && others.length === 0) return found;
  if (found)
    throw new InputError(
      `this could be ${listed(
        fitting.map(({ description }) => description),
        "or",
      )}. Say which with --layout.`,
    );
  const strays = [...new Set(likeliest.strays.map(({ path }) => quote(path.split("/")[0])))];
  throw new InputError(
    `this is partly ${likeliest.layout.description} (${plural(likeliest.claimed, "file")}), but ${listSome(strays, 4)} ${strays.length > 1 ? "are" : "is"} not named that way. Rename or remove what does not belong. To take each name as a student's, give --layout folders.`,
  );
}

/** A text file at the top may be the instructor's own notes, so it counts only if it holds a tree. */
async function mayBeWork(entry: Entry): Promise<boolean> {
  if (/^[^/.]+\.txt$/i.test(entry.path)) return (await contentsOf(entry).catch(() => "bot")) !== "other";
  return !entry.path.endsWith("/") && (isArchive(entry.path) || mayHoldBot(entry));
}
