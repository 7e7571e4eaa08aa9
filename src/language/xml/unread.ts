// Which attributes are known to leave a tree's behaviour alone. A proof must account for every other.
import type { Element } from "./parse-xml.ts";
import type { Unread } from "../read-tree-file.ts";

/** Labels and notes, such as Groot and the library's own writer add. */
const HARMLESS = /^(name|_description|_uid|_fullpath|xmlns(:.*)?|xsi:.*)$/;

export function withoutLabels(attributes: Element["attributes"]): Record<string, string> {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => !HARMLESS.test(name)));
}

/** The element's attributes that are neither harmless nor among those that the caller reads. */
export function unreadAttributes({ at, attributes, tag }: Element, read: readonly string[]): Unread[] {
  return Object.entries(withoutLabels(attributes))
    .filter(([name]) => !read.includes(name))
    .map(([name, value]) => ({ at, text: `<${tag} ${name}=${JSON.stringify(value)}>` }));
}

export function refusal(at: Element["at"], text: string): Unread {
  return { at, text, isRefused: true };
}
