import { byPosition, type Diagnostic, InputError, type Position } from "../base/diagnostic.ts";
import { nameKey } from "../base/name-key.ts";
import { matchName } from "../base/wording.ts";
import { foreignTypo } from "./yaml-typos.ts";

export type Path = readonly (string | number)[];

/** Where a value is written, and where its parts are. */
export interface Span {
  readonly at: Position | undefined;
  readonly keyAt?: Position;
  /** It, or its first key, has a YAML tag of the user's own, which starts with `!`. */
  readonly isTagged?: boolean;
  readonly parts?: ReadonlyMap<string | number, Span>;
}

const MAX_ERRORS = 100;

/** Plain data that knows where it came from, and collects what is wrong with it. */
export class Source {
  readonly file: string;
  readonly data: unknown;
  readonly lines: readonly string[];
  readonly #span: Span | undefined;
  readonly #diagnostics: Diagnostic[] = [];
  #errorCount = 0;

  /** Data that was never text has no span, and its diagnostics no position. */
  constructor(file: string, data: unknown, span?: Span, lines: readonly string[] = []) {
    this.file = file;
    this.data = data;
    this.lines = lines;
    this.#span = span;
  }

  /** Of the value at this path, or of the nearest thing above it that exists. */
  valueAt(path: Path): Position | undefined {
    return this.#find(path)?.at;
  }

  isTagged(path: Path): boolean {
    return this.#find(path)?.isTagged === true;
  }

  keyAt(path: Path): Position | undefined {
    const span = this.#find(path);
    return span?.keyAt ?? span?.at;
  }

  error(at: Position | undefined, message: string, kind?: Diagnostic["kind"]): void {
    const typo = at && foreignTypo(this.lines[at.line - 1] ?? "", at.line);
    if (typo && this.#diagnostics.some((one) => one.at?.line === at.line && one.message === typo.message)) return;
    this.#diagnostics.push({ severity: "error", message, file: this.file, at, ...(kind && { kind }), ...typo });
    if (++this.#errorCount < MAX_ERRORS) return;
    const last: Diagnostic = { severity: "error", message: `stopped after ${MAX_ERRORS} errors.`, file: this.file };
    throw new InputError([...this.diagnostics, last]);
  }

  warn(at: Position | undefined, message: string): void {
    this.#diagnostics.push({ severity: "warning", message, file: this.file, at });
  }

  get diagnostics(): Diagnostic[] {
    return this.#diagnostics.toSorted(byPosition);
  }

  /** A view of the same text with its own diagnostics, so that one part's faults do not stop another part. */
  fork(data = this.data): Source {
    return new Source(this.file, data, this.#span, this.lines);
  }

  /** Throws all that has been collected, if any of it is an error. */
  check(): void {
    if (this.#errorCount > 0) throw new InputError(this.diagnostics);
  }

  fail(at: Position | undefined, message: string): never {
    this.error(at, message);
    throw new InputError(this.diagnostics);
  }

  #find(path: Path): Span | undefined {
    let span = this.#span;
    for (const step of path) {
      const part = span?.parts?.get(step) ?? findSpelling(span, step);
      if (!part) break;
      span = part;
    }
    return span;
  }
}

function findSpelling(span: Span | undefined, step: string | number): Span | undefined {
  for (const [key, part] of span?.parts ?? []) if (nameKey(String(key)) === nameKey(String(step))) return part;
  return undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value under a key of a map, in any spelling. */
export function valueUnder(map: unknown, key: string): unknown {
  return isRecord(map) ? Object.entries(map).find(([written]) => matchName(written, [key]))?.[1] : undefined;
}
