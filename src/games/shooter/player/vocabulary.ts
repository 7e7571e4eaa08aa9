import { coreVocabulary, type Vocabulary } from "../../../tree/vocabulary.ts";
import { actions } from "./actions.ts";
import { conditions } from "./conditions.ts";
import { ORDER_FIELDS } from "./orders.ts";
import type { Player } from "./player.ts";

export const playerVocabulary: Vocabulary<Player> = coreVocabulary.with(
  [...conditions, ...actions],
  Object.keys(ORDER_FIELDS),
);
