import { matchName, plural, quote, unknownName } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import { fileStem } from "../../language/formats.ts";
import type { Path, Source } from "../../language/source.ts";
import type { Contrast } from "../compare/paired-rows.ts";
import type { Contender } from "./grid.ts";

const EVERY_PAIR = "pairs";
const MAX_CONTRASTS = 5000;

/** By its name, or by the file that it was named after. */
export function botNamed(source: Source, path: Path, wanted: string, bots: readonly Bot[]): Bot {
  const names = bots.map(({ name }) => name);
  const name = names.includes(wanted) ? wanted : (matchName(wanted, names) ?? matchName(fileStem(wanted), names));
  return bots[names.indexOf(name ?? "")] ?? source.fail(source.valueAt(path), unknownName("bot", wanted, names));
}

/** Two bots are compared wherever they stand at the same values of the axes that both have. */
export function readContrasts(
  source: Source,
  written: readonly string[],
  bots: readonly Bot[],
  contenders: readonly Contender[],
  { isOneSided = false } = {},
): Contrast[] {
  const places = [...contenders.keys()];
  const agree = ({ point: first = {} }: Contender, { point: second = {} }: Contender): boolean =>
    Object.keys(first).every((key) => (second[key] ?? first[key]) === first[key]);
  // A test that asks only whether the first is better needs a pair of equals both ways round.
  const isPair = (own: number, other: number): boolean => (isOneSided ? other !== own : other < own);
  function between(own: Bot, baseline: Bot): Contrast[] {
    const of = (bot: Bot): number[] => places.filter((place) => contenders[place]!.base === bot);
    return of(own).flatMap((first) =>
      of(baseline)
        .filter((second) => (own === baseline ? isPair(first, second) : agree(contenders[first]!, contenders[second]!)))
        .map((second): Contrast => [first, second]),
    );
  }

  const contrasts = written.flatMap((text, index) => {
    const path = ["contrasts", index];
    if (matchName(text, [EVERY_PAIR]))
      return places.flatMap((own) =>
        places.filter((other) => isPair(own, other)).map((baseline): Contrast => [own, baseline]),
      );
    const sides = text.split(/\s+(?:vs\.?|against)\s+/i);
    if (sides.length !== 2)
      source.fail(
        source.valueAt(path),
        `a contrast is "${EVERY_PAIR}", or two bots as in "champion vs student", and not ${quote(text)}.`,
      );
    const [own, baseline] = sides.map((name) => botNamed(source, path, name.trim(), bots));
    return between(own!, baseline!);
  });
  const distinct = [
    ...new Map(contrasts.map((pair) => [(isOneSided ? pair : pair.toSorted((a, b) => a - b)).join(), pair])).values(),
  ];
  if (distinct.length === 0 || distinct.length > MAX_CONTRASTS)
    source.fail(
      source.keyAt(["contrasts"]),
      `these make ${plural(distinct.length, "contrast")}, and there must be from 1 to ${MAX_CONTRASTS}.`,
    );
  return distinct;
}
