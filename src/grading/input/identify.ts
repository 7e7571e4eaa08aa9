export interface Identity {
  readonly student: string;
  readonly id: string;
  readonly late: boolean;
  /** What a returned file's path must start with, for the system that made the download to take it back. */
  readonly returnPrefix?: string;
}

export interface Identified {
  readonly identity: Identity;
  /** The path as the student knew it. */
  readonly path: string;
}

const MOODLE = /^(([^/]*)_(\d+)_assignsubmission_[a-z]+(?:_\/|\/|_))(.*)$/;

const CANVAS = [
  /^(?<prefix>(?:(?<late>LATE)_)?(?<name>anon)_(?<id>[^_/]+)_\d+_)(?<rest>.+)$/,
  /^(?<prefix>(?<name>[^/]+?)_(?<late>late)_(?<id>\d+)_(?:\d+_)?)(?<rest>.+)$/i,
  // A name may hold digits, so long numbers are taken for the two ids before short ones are.
  /^(?<prefix>(?<name>[^/]+?)_(?<id>\d{3,})_\d{3,}_)(?<rest>.+)$/,
  /^(?<prefix>(?<name>[^/]+?)_(?<id>\d+)_\d+_)(?<rest>.+)$/,
  /^(?<prefix>(?<name>[^/]+?)_(?<id>\d+)_)(?<rest>(?:text|link)\.html)$/,
];

export function asMoodle(path: string): Identified | undefined {
  const [, prefix, student, id, rest] = MOODLE.exec(path) ?? [];
  return prefix === undefined
    ? undefined
    : { identity: { student: student!, id: id!, late: false, returnPrefix: prefix }, path: rest! };
}

export function asCanvas(path: string): Identified | undefined {
  const groups = path.includes("/") ? undefined : CANVAS.map((pattern) => pattern.exec(path)?.groups).find(Boolean);
  if (!groups) return undefined;
  const { prefix, name, id, late, rest } = groups;
  return { identity: { student: name!, id: id!, late: late !== undefined, returnPrefix: prefix }, path: rest! };
}

/** A folder or a file named for its student. */
export function asPlain(path: string): Identified {
  const [top, ...below] = path.split("/") as [string, ...string[]];
  const student = below.length > 0 ? top : top.replace(/(\.(ya?ml|json|m?[jt]s))?\.[a-z0-9]{1,5}$/i, "");
  return { identity: { student, id: student, late: false }, path: below.length > 0 ? below.join("/") : top };
}
