import type { VNode } from "preact";
import { render } from "preact-render-to-string";

/** Preact escapes for HTML. XML also forbids `]]>` in text, and has no way at all to write some characters. */
export function renderXml(element: VNode<object>): string {
  return withoutForbiddenCharacters(render(element)).replaceAll("]]>", "]]&gt;");
}

export function withoutForbiddenCharacters(xml: string): string {
  return xml.replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
}
