import { hierarchy, tree as tidyTree } from "d3-hierarchy";
import { printable } from "../base/diagnostic.ts";
import { shorten } from "../base/wording.ts";
import { describeNode } from "../language/draw-tree.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { renderXml } from "./xml.ts";

const FILLS = {
  composite: "#eef0f4",
  decorator: "#f6efff",
  condition: "#e6f6ec",
  action: "#e6f0ff",
  subtree: "#fff3d6",
};
const CHARACTER_WIDTH = 7.3;
const COLUMN_GAP = 26;
const MARGIN = 12;
const [KEY_WIDTH, KEY_HEIGHT] = [96, 28];

/** The tree from left to right, so that its height grows with its leaves and its text stays level. */
export function treeSvg(root: ExpandedNode, vocabulary: Vocabulary, noteOn?: (node: ExpandedNode) => string): string {
  const boxHeight = noteOn ? 36 : 22;
  const nodes = tidyTree<ExpandedNode>()
    .nodeSize([boxHeight + 6, 1])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.25))(hierarchy(root, (node) => [...node.children]))
    .descendants();
  const linesOf = (node: ExpandedNode): string[] => [
    printable(shorten(describeNode(node, vocabulary), 60)),
    ...(noteOn ? [noteOn(node)] : []),
  ];
  const widthOf = (node: ExpandedNode): number =>
    Math.ceil(
      20 + CHARACTER_WIDTH * Math.max(...linesOf(node).map((line, index) => line.length * (index === 0 ? 1 : 0.84))),
    );
  const columnWidths: number[] = [];
  for (const { data, depth } of nodes) columnWidths[depth] = Math.max(columnWidths[depth] ?? 0, widthOf(data));
  const leftOf = (depth: number): number =>
    columnWidths.slice(0, depth).reduce((sum, width) => sum + width + COLUMN_GAP, MARGIN);
  const top = Math.min(...nodes.map(({ x }) => x)) - boxHeight / 2 - MARGIN - KEY_HEIGHT;
  const [width, height] = [
    Math.max(leftOf(columnWidths.length), 2 * MARGIN + KEY_WIDTH * Object.keys(FILLS).length),
    Math.ceil(Math.max(...nodes.map(({ x }) => x)) + boxHeight / 2 + MARGIN - top),
  ];

  return renderXml(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 ${top} ${width} ${height}`}
      font-family="ui-monospace, monospace"
      font-size="12"
      style="background: white"
    >
      {Object.entries(FILLS).map(([kind, fill], index) => (
        <g transform={`translate(${MARGIN + KEY_WIDTH * index} ${top + MARGIN})`}>
          <rect width={18} height={12} rx={kind === "condition" ? 6 : 2} fill={fill} stroke="#8b8d98" />
          <text x={23} y={10} font-size={10} fill="#60646c">
            {kind}
          </text>
        </g>
      ))}
      {nodes.map(
        ({ depth, parent, x }) =>
          parent && (
            <path
              d={`M${leftOf(depth - 1) + widthOf(parent.data)} ${parent.x}H${leftOf(depth) - COLUMN_GAP / 2}V${x}H${leftOf(depth)}`}
              fill="none"
              stroke="#a9adb8"
            />
          ),
      )}
      {nodes.map(({ data, depth, x }) => {
        const kind = data.subtree ? "subtree" : vocabulary.get(data.type).kind;
        return (
          <g transform={`translate(${leftOf(depth)} ${x - boxHeight / 2})`}>
            <rect
              width={widthOf(data)}
              height={boxHeight}
              rx={kind === "condition" ? 11 : 3}
              fill={FILLS[kind]}
              stroke="#8b8d98"
            />
            {linesOf(data).map((line, index) => (
              <text
                x={10}
                y={15 + 14 * index}
                font-size={index === 0 ? 12 : 10}
                fill={index === 0 ? "#1c2024" : "#60646c"}
              >
                {line}
              </text>
            ))}
          </g>
        );
      })}
    </svg>,
  );
}
