import { InputError } from "../formats/diagnostic.ts";
import { parseYaml } from "../formats/parse-yaml.ts";
import { labelWith, withParams } from "../formats/with-params.ts";
import { quote } from "../formats/wording.ts";
import type { Bot } from "../game/bot.ts";

export interface ParamFlags {
  /** Each is `name=value`. */
  readonly param?: readonly string[];
}

export function applyParams(bot: Bot, { param = [] }: ParamFlags): Bot {
  if (param.length === 0) return bot;
  const entries = param.map((setting) => {
    const [, name, value] = /^([^=]+)=(.+)$/.exec(setting) ?? [];
    if (!name) throw new InputError(`--param takes name=value, not ${quote(setting)}.`);
    return [name, parseYaml(value!, `--param ${name}`).data] as const;
  });
  const values = Object.fromEntries(entries);
  return { ...withParams(bot, values), name: labelWith(bot.name, values) };
}
