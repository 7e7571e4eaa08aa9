import { SourceMap, type SourceMapPayload } from "node:module";

/** For each line of the bundle, the user's own `file:line`, or nothing if the line is btlab's. */
export function originsOf(code: string, map: string, fileOf: (module: string) => string | undefined): string[] {
  const sourceMap = new SourceMap(JSON.parse(map) as SourceMapPayload);
  return code.split("\n").map((line, index) => {
    // The "(0, " that esbuild puts before a call of an import is on no line of the source.
    const entry = sourceMap.findEntry(index, /^\s*(\(0, )?/.exec(line)![0].length);
    const file = "originalSource" in entry && fileOf(entry.originalSource);
    return file ? `${file}:${entry.originalLine + 1}` : "";
  });
}
