import { shorten } from "../base/wording.ts";

const MAX_MESSAGES = 20;
const MAX_MESSAGE_LENGTH = 400;

/** A submission can make any number of messages, of any length. */
export function shortened(messages: readonly string[]): string[] {
  return messages.slice(0, MAX_MESSAGES).map((message) => shorten(message, MAX_MESSAGE_LENGTH));
}
