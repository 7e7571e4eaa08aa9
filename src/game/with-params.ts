import { InputError } from "../base/diagnostic.ts";
import { matchName, quote, unknownName } from "../base/wording.ts";
import { checkParams } from "../language/read-tree.ts";
import { Source } from "../language/source.ts";
import type { Options } from "../tree/option.ts";
import { type Bot, vocabularyOf } from "./bot.ts";

/** The bot with other values for some of its params, checked against every option that uses them. */
export function withParams(bot: Bot, values: Readonly<Record<string, unknown>>): Bot {
  const known = Object.keys(bot.params);
  const changes = Object.entries(values).map(([written, value]) => {
    const name = matchName(written, known);
    if (name === undefined) throw new InputError(unknownName("param", written, known), bot.name);
    return [name, value];
  });
  const changed = { ...bot, params: { ...bot.params, ...(Object.fromEntries(changes) as Options) } };
  const source = new Source(bot.name, undefined);
  checkParams(source, changed, vocabularyOf(bot));
  source.check();
  return changed;
}

export const TICK_EVERY = "tickEvery";

/** The bot with its tree ticked only once in so many of the game's ticks. */
export function withTickEvery(bot: Bot, ticks: unknown = 1): Bot {
  if (ticks === 1) return bot;
  if (!Number.isInteger(ticks) || (ticks as number) < 1)
    throw new InputError(`${TICK_EVERY} is a whole number of ticks from 1, not ${quote(ticks)}.`);
  return { ...bot, tickEvery: ticks as number };
}

/** As in `student (panic=0.3, range=4)`. */
export function labelWith(name: string, values: Readonly<Record<string, unknown>>): string {
  const settings = Object.entries(values).map(([param, value]) => `${param}=${String(value)}`);
  return settings.length === 0 ? name : `${name} (${settings.join(", ")})`;
}
