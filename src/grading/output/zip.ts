import { strToU8, type Zippable, zipSync } from "fflate";

const UNIX = 3;
const [PLAIN_MODE, EXECUTABLE_MODE] = [0o100644, 0o100755];

/** The same files give the same bytes, whenever and wherever they are zipped. */
export function zip(files: ReadonlyMap<string, string | Uint8Array>, executables: readonly string[] = []): Uint8Array {
  const entries: Zippable = {};
  for (const [path, contents] of files) {
    const attrs = (executables.includes(path) ? EXECUTABLE_MODE : PLAIN_MODE) * 0x10000;
    entries[path] = [typeof contents === "string" ? strToU8(contents) : contents, { os: UNIX, attrs }];
  }
  return zipSync(entries, { mtime: new Date(2000, 0, 1) });
}
