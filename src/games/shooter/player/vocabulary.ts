import { vocabularyOfRole } from "../../../game/bot.ts";
import type { Role } from "../../../game/contract.ts";
import { gunsIn, type Level } from "../level.ts";
import { actions } from "./actions.ts";
import { conditions } from "./conditions.ts";
import { lintPlayer } from "./lint.ts";
import { ORDER_FIELDS } from "./orders.ts";

export const playerRole: Role<Level> = {
  nodes: [...conditions, ...actions],
  fields: ORDER_FIELDS,
  lint: (source, linted, levels) => lintPlayer(source, linted, gunsIn(levels)),
};

export const playerVocabulary = vocabularyOfRole(playerRole);
