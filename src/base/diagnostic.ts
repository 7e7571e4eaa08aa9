/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
  /** Set if it is in a file that the main one includes. */
  readonly file?: string;
}

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly message: string;
  /** For code that must tell this fault from others. */
  readonly kind?: "unknown node" | "no tree" | "other file" | "other role" | "not in tree";
  readonly file?: string;
  readonly at?: Position;
}

/** A user's mistake, as opposed to a fault of btlab's. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(problem: string | readonly Diagnostic[], file?: string, at?: Position) {
    const diagnostics =
      typeof problem === "string" ? [{ severity: "error" as const, message: problem, file, at }] : problem;
    super(diagnostics.map(formatDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

export function formatDiagnostic({ severity, message, file, at }: Diagnostic): string {
  const place = [at?.file ?? file, at?.line, at?.column].filter((part) => part !== undefined).join(":");
  return printable(`${place && `${place}: `}${severity}: ${message}`);
}

export function byPosition(a: Diagnostic, b: Diagnostic): number {
  return (a.at?.line ?? 0) - (b.at?.line ?? 0) || (a.at?.column ?? 0) - (b.at?.column ?? 0);
}

/** Users' text must not move a terminal's cursor or forge a line of output. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ");
}

/** The tiers of one level file mostly have the same faults. */
export function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((one) => [formatDiagnostic(one), one])).values()];
}

/** For a `catch`: the first message of an `InputError`. Any other error is thrown on. */
export function asFault(error: unknown): string {
  if (!(error instanceof InputError)) throw error;
  return error.diagnostics[0]!.message;
}
