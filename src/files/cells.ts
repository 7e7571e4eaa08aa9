/** With a decimal point or a decimal comma; NaN if it is no number. */
export function parseNumber(cell: string): number {
  const text = cell.trim().replace("−", "-");
  return /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

/** Undoes the apostrophe that keeps text from being a formula. A spreadsheet may or may not have kept it. */
export function parseText(cell: string): string {
  return cell
    .trim()
    .normalize()
    .replace(/^'(?=[=+\-@＝＋－＠])/, "");
}

/**
 * Finds the ids that a cell may stand for. That is itself, if it is known. Otherwise it is those that differ only as a
 * spreadsheet or a typist changes them: in letter case, leading zeros, or a decimal point and zeros.
 */
export function idFinder(ids: Iterable<string>): (cell: string) => readonly string[] {
  const loosely = (id: string): string => id.toLowerCase().replace(/^'?0*(\d+)(?:[.,]0+)?$/, "$1");
  const known = new Set(ids);
  const alike = new Map<string, string[]>();
  for (const id of known) alike.set(loosely(id), [...(alike.get(loosely(id)) ?? []), id]);
  return (cell) => (known.has(cell) ? [cell] : (alike.get(loosely(cell)) ?? []));
}
