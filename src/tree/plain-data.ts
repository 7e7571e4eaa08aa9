// Copies an agent's state to plain data and back, with what JSON would lose listed beside it.

type Path = readonly string[];

/** A place in the data, and what belongs there: the object at another path, or a number that JSON lacks. */
export type Link = readonly [at: Path, value: Path | string];

/** The first step of a path that leads into the context. */
const CONTEXT = "context";

/** `mayBeShared` says whether the object at a path could be the context's, which spares a search if none can. */
export function toPlainData<Data extends object>(
  data: Data,
  context: unknown,
  mayBeShared: (path: Path) => boolean,
): Data & { links?: Link[] } {
  const links: Link[] = [];
  const seen = new Map<unknown, Path>();
  let inContext: Map<unknown, Path> | undefined;

  function copy(value: unknown, path: Path): unknown {
    const link = (target: Link[1]): null => (links.push([path, target]), null);
    if (typeof value === "number" && !Number.isFinite(value)) return link(String(value));
    if (value === null || /^(string|number|boolean|undefined)/.test(typeof value)) return value;
    const known = seen.get(value) ?? (mayBeShared(path) && (inContext ??= pathsIn(context)).get(value));
    if (known) return link(known);
    if (!isPlain(value))
      throw new TypeError(
        `cannot save ${path.join(".")}: a ${(value as object).constructor.name} is not plain data, nor found in the context.`,
      );
    seen.set(value, path);
    const parts = partsOf(value).map(([key, part]) => [key, copy(part, [...path, key])]);
    return Object.assign(Array.isArray(value) ? [] : {}, Object.fromEntries(parts));
  }

  const plain = copy(data, []) as Data;
  return links.length > 0 ? { ...plain, links } : plain;
}

export function fromPlainData<Data extends { readonly links?: readonly Link[] }>(plain: Data, context: unknown): Data {
  const data = { ...structuredClone(plain), [CONTEXT]: context };
  const follow = (path: Path): Record<string, unknown> =>
    path.reduce<unknown>((value, step) => {
      const part = partsOf(value).find(([key]) => key === step)?.[1];
      if (Object(part) !== part)
        throw new TypeError(`cannot restore: the save refers to ${path.join(".")}, which is not there.`);
      return part;
    }, data) as Record<string, unknown>;
  for (const [at, value] of data.links ?? [])
    follow(at.slice(0, -1))[at.at(-1)!] = typeof value === "string" ? Number(value) : follow(value);
  return data;
}

export function isPlain(value: unknown): boolean {
  return [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value));
}

function pathsIn(context: unknown): Map<unknown, Path> {
  const paths = new Map<unknown, Path>([[context, [CONTEXT]]]);
  for (const [value, path] of paths) {
    for (const [key, part] of partsOf(value))
      if (Object(part) === part && !paths.has(part)) paths.set(part, [...path, key]);
  }
  return paths;
}

/** A map's parts are found by their keys if those can be written, and otherwise by their places, as a set's are. */
function partsOf(value: unknown): [string, unknown][] {
  if (!(value instanceof Map || value instanceof Set))
    return ArrayBuffer.isView(value) ? [] : Object.entries(value ?? {});
  return Array.from(value.entries(), ([key, part], place) => [String(Object(key) === key ? place : key), part]);
}
