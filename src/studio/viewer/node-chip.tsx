import type { JSX } from "preact";
import { describeOptions } from "../../language/draw-tree.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { withoutMarkup } from "./described.tsx";

/** A status is shown by a sign as well as by a colour. */
export const SIGNS = { success: "✓", failure: "✕", running: "▶", halted: "■", error: "!" } as const;

interface NodeChipProps {
  readonly node: ExpandedNode;
  readonly depth: number;
  readonly vocabulary: Vocabulary;
  readonly spell: (name: string) => string;
  readonly status: keyof typeof SIGNS | undefined;
  /** Nothing, for a node that cannot fold. */
  readonly isFolded: boolean | undefined;
  readonly isChosen: boolean;
  readonly isActing: boolean;
  readonly isDraggable: boolean;
  readonly warning: string | undefined;
}

export function chipId({ index }: ExpandedNode): string {
  return `node-${index}`;
}

/** One node. Its events are handled by the tree that it is in. */
export function NodeChip(props: NodeChipProps): JSX.Element {
  const { depth, isActing, isChosen, isDraggable, isFolded, node, spell, status, vocabulary, warning } = props;
  const definition = node.subtree ? undefined : vocabulary.get(node.type);
  const spelt = Object.entries(node.options).map(([name, value]) => [
    name,
    definition?.options[name]?.type === "name" ? spell(value as string) : value,
  ]);
  const options = describeOptions(
    { ...node, options: Object.fromEntries(spelt) as ExpandedNode["options"] },
    vocabulary,
  );
  return (
    <span
      role="treeitem"
      id={chipId(node)}
      class={["node", definition?.kind ?? "subtree", status, warning && "warned", isActing && "acting"]
        .filter(Boolean)
        .join(" ")}
      data-id={node.id}
      aria-level={depth}
      aria-selected={isChosen}
      aria-expanded={isFolded === undefined ? undefined : !isFolded}
      title={warning ?? withoutMarkup(definition?.description ?? "A subtree.")}
      draggable={isDraggable}
    >
      <span class="sign" role={status && "img"} aria-label={status}>
        {status && SIGNS[status]}
      </span>
      <span class="type">{node.type}</span>
      {options && <small>{options}</small>}
      {node.label !== undefined && <q>{node.label}</q>}
      {isFolded !== undefined && (
        <span class="fold" title="Fold or unfold (Enter)">
          {isFolded ? `▸${node.subtree ? "" : descendants(node).length - 1}` : "▾"}
        </span>
      )}
    </span>
  );
}
