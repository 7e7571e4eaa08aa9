import { InputError } from "../base/diagnostic.ts";
import { matchName, quote, unknownName } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import { labelWith, withParams } from "../game/with-params.ts";
import { parseYaml } from "../language/parse-yaml.ts";

export interface ParamFlags {
  /** Each is `name=value`. */
  readonly param?: readonly string[];
}

/** Each bot takes the params that it has, and every param must be some bot's. */
export function applyParams(bots: readonly Bot[], { param = [] }: ParamFlags): Bot[] {
  const known = bots.flatMap((bot) => Object.keys(bot.params));
  const values = new Map<string, unknown>();
  for (const setting of param) {
    const [, written, value] = /^([^=]+)=(.+)$/.exec(setting) ?? [];
    if (!written) throw new InputError(`--param takes name=value, not ${quote(setting)}.`);
    const name = matchName(written, known);
    if (name === undefined) throw new InputError(unknownName("param", written, [...new Set(known)]));
    if (values.has(name)) throw new InputError(`--param sets ${quote(name)} twice.`);
    values.set(name, parseYaml(value!, `--param ${name}`).data);
  }
  return bots.map((bot) => {
    const own = Object.fromEntries([...values].filter(([name]) => matchName(name, Object.keys(bot.params))));
    return Object.keys(own).length === 0 ? bot : { ...withParams(bot, own), name: labelWith(bot.name, own) };
  });
}
