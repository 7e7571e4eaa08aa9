import type { VNode } from "preact";
import { render } from "preact-render-to-string";
import { withoutForbiddenCharacters } from "../base/text.ts";

/** Preact escapes for HTML. XML also forbids `]]>` in text. */
export function renderXml(element: VNode<object>): string {
  return withoutForbiddenCharacters(render(element)).replaceAll("]]>", "]]&gt;");
}
