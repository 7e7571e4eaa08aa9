// The short ways in which a spec writes the same thing many times.
import { runsOf } from "../../base/runs.ts";

/** Fewer than this are easier to read written out. */
const MIN_REPEATS = 4;

/** `Wait:R => R x40` is forty such lines. */
export function splitRepeat(written: string): { line: string; count: number } {
  const [, line = written, count = 1] = /^(.*=>\s*[SFRK])\s*x\s*([1-9]\d*)\s*$/is.exec(written) ?? [];
  return { line, count: Number(count) };
}

export function shortenLines(lines: readonly string[]): string[] {
  return runsOf(lines).flatMap(({ item, count }) =>
    count < MIN_REPEATS ? Array<string>(count).fill(item) : `${item} x${count}`,
  );
}

/** Each letter in turn, with how often it comes. `SR40` is one S and forty of R. */
export function lettersIn(script: string): { letter: string; count: number }[] {
  return Array.from(script.toUpperCase().matchAll(/([SFRK]|\[-?\d+\])(\d*)/g), ([, letter, count]) => ({
    letter: letter!,
    count: Number(count || 1),
  }));
}

/** The last letter repeats by itself. */
export function shortenLetters(letters: string): string {
  return runsOf(lettersIn(letters).map(({ letter }) => letter))
    .map(({ item, count }, index, { length }) =>
      index === length - 1 ? item : count < MIN_REPEATS ? item.repeat(count) : `${item}${count}`,
    )
    .join("");
}
