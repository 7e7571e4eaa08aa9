// Which dialects a file could be for, when the user has not said.
import { InputError } from "../../base/diagnostic.ts";
import { type Dialect, DIALECTS, UPDATE_WATCHERS } from "../../cpp/dialects.ts";
import { descendants } from "../../tree/document.ts";
import type { Project } from "./project.ts";
import { nameIn } from "./refusals.ts";

const ATTRIBUTES = { 3: ["__shared_blackboard", "__autoremap"], 4: ["_autoremap"] };

/**
 * Reads a project in each dialect that fits it, the newest first. One fits if it is of the stated version, loads the file,
 * and has all the nodes in it that any other has. `isUsers` tells of a node that the user has given code for.
 */
export function readInDialects<Reading>(
  { format, models, trees }: Project,
  isUsers: (name: string) => boolean,
  read: (dialect: Dialect) => Reading,
): Reading[] {
  const elements = trees.flatMap(descendants).filter((element) => !isUsers(nameIn(element)));
  const isNav2 = ({ base, nodes }: Dialect): boolean =>
    base !== undefined && elements.map(nameIn).some((name) => nodes.has(name) && !base.nodes.has(name));
  const stated = DIALECTS.filter(({ version }) => format === undefined || String(version) === format);
  const usesNav2 = stated.some(isNav2);

  /** Groot writes a user's own node as `<Action ID>` or puts it in the model, so such a name says nothing of the version. */
  function evidenceFor({ base, nodes, version }: Dialect): Set<string> {
    const isLibrarys = (name: string): boolean =>
      (base?.nodes ?? nodes).has(name) || (version === 4 && UPDATE_WATCHERS.includes(name));
    return new Set(
      elements.flatMap((element) => {
        const name = nameIn(element);
        const counts = isLibrarys(name) ? name === element.tag && !models.has(name) : nodes.has(name);
        return [...(counts ? [name] : []), ...ATTRIBUTES[version].filter((one) => one in element.attributes)];
      }),
    );
  }

  const attempts = stated
    .filter(({ base }) => (base !== undefined) === usesNav2)
    .map((dialect) => {
      const evidence = evidenceFor(dialect);
      try {
        return { evidence, reading: read(dialect) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { evidence, error };
      }
    });
  // A leaf of the user's may well have the name of one of the library's, but a branch whose ports do not fit is a mistake.
  const branches = new Set(elements.filter(({ children }) => children.length > 0).map(nameIn));
  const best = attempts.filter(
    ({ evidence }) =>
      !attempts.some((other) => {
        const more = [...other.evidence].filter((one) => !evidence.has(one) && (!other.error || branches.has(one)));
        return more.length > 0 && [...evidence].every((one) => other.evidence.has(one));
      }),
  );
  const readings = best.flatMap(({ reading }) => (reading ? [reading] : []));
  if (readings.length === 0)
    throw best.map(({ error }) => error!).sort((a, b) => a.diagnostics.length - b.diagnostics.length)[0]!;
  return readings;
}
