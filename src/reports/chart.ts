import { plot, type PlotOptions } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { printable } from "../base/diagnostic.ts";
import { withoutForbiddenCharacters } from "../base/text.ts";
import { shorten } from "../base/wording.ts";

export const INK = "#1c2024";
export const BLUE = "#2f6fdb";
export const GREY = "#8b8d98";
export const RED = "#d13438";
export const AMBER = "#e08600";
/** For telling bots apart, with a shape for each as well as a colour. */
export const SYMBOLS = ["circle", "square", "diamond", "triangle", "star", "cross", "wye", "hexagon"];
export const COLORS = [BLUE, AMBER, "#218358", RED, "#8e4ec6", "#0d9ba8", "#815e46", GREY];
export const CHART_WIDTH = 880;

export const LINE_HEIGHT = 13;
const MAX_LABEL_LENGTH = 36;
const MAX_LABEL_LINES = 8;
const CHARACTER_WIDTH = 7;

/** A plot as SVG that stands alone as a file, or sits in a page. */
export function chart(options: PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html></html>");
  const svg = plot({
    width: CHART_WIDTH,
    style: { fontSize: "12px", background: "white", color: INK },
    marginLeft: 48,
    marginRight: 24,
    marginTop: 32,
    marginBottom: 44,
    ...options,
    x: { labelAnchor: "center", labelArrow: "none", ...options.x },
    y: { labelArrow: "none", ...options.y },
    document,
  });
  // Plot names each group of marks for a screen reader, which is allowed only with a role.
  for (const group of svg.querySelectorAll("g[aria-label]")) group.setAttribute("role", "group");
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // A no-break space is the one entity that HTML has and XML lacks.
  return withoutForbiddenCharacters(svg.outerHTML).replaceAll("&nbsp;", "&#160;");
}

/** A user's name, made fit for an axis. It breaks between the values of a grid, so that none is lost. */
export function axisLabel(name: unknown): string {
  const lines: string[] = [];
  for (const part of printable(String(name)).split(/(?<=,) | (?=\()/)) {
    const joined = `${lines.at(-1)} ${part}`;
    if (lines.length > 0 && joined.length <= MAX_LABEL_LENGTH) lines[lines.length - 1] = joined;
    else lines.push(part.length <= MAX_LABEL_LENGTH ? part : shorten(part, 12) + part.slice(12 - MAX_LABEL_LENGTH));
  }
  return lines.slice(0, MAX_LABEL_LINES).join("\n");
}

export function marginFor(names: readonly string[]): number {
  return (
    24 +
    CHARACTER_WIDTH *
      Math.max(
        ...names.flatMap((name) =>
          axisLabel(name)
            .split("\n")
            .map(({ length }) => length),
        ),
      )
  );
}

/** The height that the lines of the longest of these labels need, beyond the first. */
export function extraHeightFor(names: readonly string[]): number {
  return LINE_HEIGHT * Math.max(0, ...names.map((name) => axisLabel(name).split("\n").length - 1));
}

/** A `tickFormat` for an axis of counts, on which a fraction would mean nothing. */
export function wholeOnly(tick: number): number | string {
  return Number.isInteger(tick) ? tick : "";
}
