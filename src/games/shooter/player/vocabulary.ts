import { coreVocabulary, definitionsOf } from "../../../tree/core.ts";
import { actions } from "./actions.ts";
import { conditions } from "./conditions.ts";
import { ORDER_FIELDS } from "./orders.ts";

export const playerVocabulary = coreVocabulary.with(definitionsOf([...conditions, ...actions]), ORDER_FIELDS);
