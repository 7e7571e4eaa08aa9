import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { ExpandedNode } from "../../tree/expand.ts";

/** `before` is a drop on the left edge of the target. */
export type OnDrop = (dragged: ExpandedNode, target: ExpandedNode, side: "before" | undefined) => void;

const EDGE_PIXELS = 18;

/** The handlers that let one node of a tree be dragged onto another. */
export function useDragging(
  nodeOf: (event: Event) => ExpandedNode | undefined,
  shown: readonly ExpandedNode[],
  onDrop: OnDrop | undefined,
): JSX.IntrinsicElements["div"] {
  const dragged = useRef<ExpandedNode | undefined>(undefined);
  const chipOf = ({ target }: Event): HTMLElement => (target as Element).closest(".node")!;
  const sideOf = (event: DragEvent): "before" | undefined =>
    event.clientX - chipOf(event).getBoundingClientRect().left < EDGE_PIXELS ? "before" : undefined;
  // Text that is dragged in from elsewhere, or a tree that has changed meanwhile, must not move a node.
  const isDrop = (event: Event): boolean => shown.includes(dragged.current!) && nodeOf(event) !== undefined;
  const clearHint = (event: Event): void => chipOf(event)?.removeAttribute("data-drop");
  return {
    onDragStart: (event) => (dragged.current = nodeOf(event)),
    onDragEnd: () => (dragged.current = undefined),
    onDragLeave: clearHint,
    onDragOver(event) {
      if (!isDrop(event)) return;
      event.preventDefault();
      chipOf(event).dataset["drop"] = sideOf(event) ?? "on";
    },
    onDrop(event) {
      clearHint(event);
      if (!isDrop(event)) return;
      event.preventDefault();
      onDrop?.(dragged.current!, nodeOf(event)!, sideOf(event));
      dragged.current = undefined;
    },
  };
}
