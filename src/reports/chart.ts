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

const MAX_LABEL_LENGTH = 44;
const CHARACTER_WIDTH = 7;

/** A plot as SVG that stands alone as a file, or sits in a page. */
export function chart(options: PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html></html>");
  const svg = plot({
    width: CHART_WIDTH,
    style: { fontSize: "12px", background: "white", color: INK },
    ...options,
    document,
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // A no-break space is the one entity that HTML has and XML lacks.
  return withoutForbiddenCharacters(svg.outerHTML).replaceAll("&nbsp;", "&#160;");
}

/** A user's name, made fit for an axis. Long ones lose their middle, since grid values come last. */
export function axisLabel(name: unknown): string {
  const text = printable(String(name));
  return text.length <= MAX_LABEL_LENGTH ? text : shorten(text, 12) + text.slice(12 - MAX_LABEL_LENGTH);
}

export function marginFor(names: readonly string[]): number {
  return 24 + CHARACTER_WIDTH * Math.max(...names.map((name) => axisLabel(name).length));
}
