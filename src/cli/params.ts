import { InputError } from "../base/diagnostic.ts";
import { matchName, quote, unknownName } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import { labelWith, TICK_EVERY, withParams, withTickEvery } from "../game/with-params.ts";
import { parseYaml } from "../language/parse-yaml.ts";

/** The two lists are of `name=value`. */
export interface ParamFlags {
  readonly param?: readonly string[];
  readonly tickEvery?: number;
  readonly levelParam?: readonly string[];
}

/** Each bot takes the params that it has, and every param must be some bot's. */
export function applyParams(bots: readonly Bot[], { param, tickEvery }: ParamFlags): Bot[] {
  const known = [...new Set(bots.flatMap((bot) => Object.keys(bot.params)))];
  const values = Object.entries(readSettings("--param", param)).map(([written, value]) => {
    const name = matchName(written, known);
    if (name === undefined) throw new InputError(unknownName("param", written, known));
    return [name, value] as const;
  });
  return bots.map((bot) => {
    const own = Object.fromEntries(values.filter(([name]) => matchName(name, Object.keys(bot.params))));
    const settings = { ...own, ...(tickEvery && { [TICK_EVERY]: tickEvery }) };
    if (Object.keys(settings).length === 0) return bot;
    return { ...withTickEvery(withParams(bot, own), tickEvery), name: labelWith(bot.name, settings) };
  });
}

export function levelParamsOf({ levelParam }: ParamFlags): Record<string, unknown> {
  return readSettings("--level-param", levelParam);
}

export function readSettings(flag: string, settings: readonly string[] = []): Record<string, unknown> {
  const values = new Map<string, unknown>();
  for (const setting of settings) {
    const [, name, value] = /^([^=]+)=(.+)$/.exec(setting) ?? [];
    if (!name) throw new InputError(`${flag} takes name=value, not ${quote(setting)}.`);
    if (matchName(name, [...values.keys()])) throw new InputError(`${flag} sets ${quote(name)} twice.`);
    values.set(name, parseYaml(value!, `${flag} ${name}`).data);
  }
  return Object.fromEntries(values);
}
