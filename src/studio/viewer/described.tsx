import type { JSX } from "preact";

/** A description, in which backticks mark code. */
export function Described({ text }: { readonly text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 === 0 ? part : <code>{part}</code>))}</>;
}

/** For a tooltip, which can hold only plain text. */
export function withoutMarkup(text: string): string {
  return text.replaceAll("`", "");
}
