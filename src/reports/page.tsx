import type { ComponentChildren, JSX } from "preact";
import { render } from "preact-render-to-string";
import type { Figure } from "../game/extras.ts";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.55 system-ui, sans-serif }
@media print { :root { color-scheme: light } }
:root, figure .scrolls, .cross { --back: light-dark(#fff, #111318); color: light-dark(#1c2024, #e6e9f0); background-color: var(--back) }
figure .scrolls, .cross { color-scheme: light; border-radius: 6px }
figure .scrolls { padding: 6px }
body { max-width: 940px; margin: 0 auto; padding: 32px min(24px, 4vw) 64px; overflow-wrap: break-word }
h1 { font-size: 1.9rem; line-height: 1.2; margin: 0 0 .4em }
h2 { font-size: 1.2rem; margin: 2.2em 0 .5em; padding-bottom: .25em; border-bottom: 1px solid #8884 }
h3 { font-size: 1rem; margin: 1.4em 0 .3em }
.lead { font-size: 1.1rem }
.quiet, figcaption { color: light-dark(#60646c, #a3acc0); font-size: .9rem }
figure { margin: 1.4em 0; break-inside: avoid }
figcaption { margin-top: .5em }
@media (max-width: 800px) { figcaption::before { content: "Scroll sideways to see it all. "; font-weight: 600 } }
figure svg { max-width: max(100%, 760px) !important; height: auto; display: block }
.scrolls { overflow-x: auto; background: linear-gradient(to left, var(--back) 40%, #fff0) right / 40px 100% no-repeat local, linear-gradient(to left, #0003, #0000) right / 12px 100% no-repeat }
.answer { background: light-dark(#eef4fe, #16263f); border-left: 4px solid #2f6fdb; padding: .1em 1em }
.answer p:first-child { font-weight: 600 }
.id { overflow-wrap: anywhere }
.lines { white-space: pre-wrap; margin: .2em 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; font-size: .92rem }
th, td { padding: .35em .7em; border-bottom: 1px solid #8883; text-align: left; vertical-align: top }
th { color: light-dark(#60646c, #a3acc0); font-weight: 600 }
td:last-child:not(.number) { overflow-wrap: anywhere; min-width: 10em }
.number { text-align: right; white-space: nowrap }
@media (max-width: 600px) { th, td { padding-inline: .3em } td:last-child:not(.number) { min-width: 7em } }
.tall { max-height: 80vh }
.cross { width: auto; font-size: .8rem; white-space: nowrap }
.cross td, .cross th { padding: .2em .45em; border: 1px solid #fff; text-align: center }
.cross th { position: sticky; background: #fff }
.cross th[scope=col] { top: 0; vertical-align: bottom }
.cross th[scope=row] { left: 0; text-align: left }
.cross th span { writing-mode: vertical-rl; rotate: 180deg }
iframe { width: 100%; height: 560px; border: 0; border-radius: 6px }
li { margin: .3em 0 }
code, pre { font: .85rem ui-monospace, monospace; background: light-dark(#f3f3f6, #222838); border-radius: 4px }
code { padding: .1em .35em }
pre { margin: .4em 0 1em; padding: .6em 1em; white-space: pre-wrap }
a { color: light-dark(#0d5bd7, #7ab8ff) }
summary { cursor: pointer; margin: .6em 0 }
.alert { background: light-dark(#fff4e0, #3a2a0c); border-left: 4px solid #e08600; padding: .6em 1em; white-space: pre-wrap }
`;

/** A self-contained page. Preact escapes all text, and the policy forbids scripts and requests all the same. */
export function renderPage(title: string, body: ComponentChildren, { hasFrames = false } = {}): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content={`default-src 'none'; style-src 'unsafe-inline'${hasFrames ? "; frame-src 'self' file:" : ""}`}
        />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <main>{body}</main>
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}

interface TableProps {
  /** The header first. */
  readonly rows: readonly (readonly ComponentChildren[])[];
  /** Whether a column holds figures. */
  readonly isNumber?: (column: number) => boolean;
  readonly isTall?: boolean;
}

/** What is too wide for the screen keeps its size and scrolls, by the keyboard too. A tall thing scrolls both ways. */
export function Scrolling({
  children,
  isTall,
}: {
  readonly children: ComponentChildren;
  readonly isTall?: boolean;
}): JSX.Element {
  return (
    <div class={isTall ? "scrolls tall" : "scrolls"} tabIndex={0}>
      {children}
    </div>
  );
}

export function Table({ rows: [header, ...rows], isNumber, isTall }: TableProps): JSX.Element {
  const classOf = (column: number): string | undefined => (isNumber?.(column) ? "number" : undefined);
  return (
    <Scrolling isTall={isTall}>
      <table>
        <thead>
          <tr>
            {header!.map((cell, column) => (
              <th class={classOf(column)}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}

export function Captioned({ figure }: { readonly figure: Omit<Figure, "name"> }): JSX.Element {
  return (
    <figure>
      <Scrolling>
        <div role="img" aria-label={figure.caption} dangerouslySetInnerHTML={{ __html: figure.svg }} />
      </Scrolling>
      <figcaption>{figure.caption}</figcaption>
    </figure>
  );
}
