import { appendFileSync, createReadStream, existsSync, truncateSync } from "node:fs";
import { createInterface } from "node:readline";
import { explainingFileErrors } from "../files/read-file.ts";
import { measuredBot, type Request, type Result } from "../game/play.ts";
import { columnsOf, rowOf } from "../game/row.ts";
import type { Batch, Runner } from "./runner.ts";

const LINES_PER_WRITE = 100;

/**
 * Plays a batch, keeping each result in a journal file, and starting with those that the file already holds.
 * Whoever names the file must see to it that it belongs to this batch and no other.
 */
export async function* playResumably(runner: Runner, batch: Batch<Request>, path: string): AsyncGenerator<Result> {
  const requests = batch.requests[Symbol.iterator]();
  let next = requests.next();
  let kept = 0;
  if (existsSync(path)) {
    let keptBytes = 0;
    const input = createReadStream(path);
    for await (const line of createInterface({ input })) {
      const result = next.done ? undefined : decode(line, next.value);
      if (!result) break;
      yield result;
      kept++;
      keptBytes += Buffer.byteLength(line);
      if (kept > 1) keptBytes++;
      next = requests.next();
    }
    input.destroy();
    // A killed run may have left half a line.
    truncateSync(path, keptBytes);
  }

  function* remaining(): Generator<Request> {
    for (; !next.done; next = requests.next()) yield next.value;
  }
  const lines: string[] = [];
  function flush(): void {
    if (lines.length > 0) explainingFileErrors(path, "write", () => appendFileSync(path, lines.splice(0).join("")));
  }
  try {
    for await (const result of runner.play({ size: batch.size - kept, requests: remaining() })) {
      if (lines.push(`${kept++ > 0 ? "\n" : ""}${encode(result)}`) === LINES_PER_WRITE) flush();
      yield result;
    }
  } finally {
    flush();
  }
}

function encode({ row, ...observations }: Result): string {
  return JSON.stringify([Object.values(row), observations]);
}

/** Nothing, unless the line is whole and is the answer to this request. */
function decode(line: string, request: Request): Result | undefined {
  const { name, role } = measuredBot(request);
  try {
    const [cells, observations] = JSON.parse(line) as [unknown[], Omit<Result, "row">];
    const row = rowOf(columnsOf(role), cells);
    return row.bot === name && row.level.startsWith(request.level.name) && row.seed === request.seed
      ? { row, ...observations }
      : undefined;
  } catch {
    return undefined;
  }
}
