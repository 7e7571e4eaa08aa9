import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TreeTick } from "../../game/replay.ts";
import { describeOptions } from "../../language/draw-tree.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

/** A status is shown by a sign as well as by a colour. */
export const SIGNS = { success: "✓", failure: "✕", running: "▶", halted: "■" } as const;

export interface TreeViewProps {
  readonly roots: readonly ExpandedNode[];
  readonly vocabulary: Vocabulary;
  readonly statuses: TreeTick["statuses"] | undefined;
  readonly chosen: ExpandedNode | undefined;
  readonly onChoose: (node: ExpandedNode) => void;
  /** Lets nodes be dragged onto each other. */
  readonly onDrop?: (dragged: ExpandedNode, target: ExpandedNode) => void;
  /** Gets the keys that the tree has no use for. */
  readonly onKeyDown?: (event: KeyboardEvent) => void;
  /** The linter's words, by the node's `line:column`. */
  readonly warnings?: ReadonlyMap<string, string>;
}

/** An outline, in which a branch that is only leaves and folded subtrees takes one line. That keeps a large tree on one screen. */
export function TreeView({
  roots,
  vocabulary,
  statuses,
  chosen,
  onChoose,
  onDrop,
  onKeyDown,
  warnings,
}: TreeViewProps): JSX.Element {
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const element = useRef<HTMLDivElement>(null);
  const dragged = useRef<ExpandedNode | undefined>(undefined);
  const shown: ExpandedNode[] = [];
  useEffect(() => {
    const selected = element.current!.querySelector<HTMLElement>("[aria-selected=true]");
    if (element.current!.contains(document.activeElement)) selected?.focus();
    selected?.scrollIntoView({ block: "nearest" });
  }, [chosen?.index, roots]);

  /** Subtrees within subtrees start folded, unless the chosen node is in there. */
  function isFolded(node: ExpandedNode): boolean {
    const holdsChosen = (part: ExpandedNode): boolean =>
      part.children.some((child) => child === chosen || holdsChosen(child));
    return (
      node.subtree === true &&
      (toggled.get(node.id) ?? !(node.id === "" || node.id.startsWith("/"))) &&
      !holdsChosen(node)
    );
  }

  function toggle(node: ExpandedNode): void {
    if (node.subtree) setToggled(new Map(toggled).set(node.id, !isFolded(node)));
    onChoose(node);
  }

  function isShort(node: ExpandedNode): boolean {
    return (
      node.children.length === 0 ||
      isFolded(node) ||
      (!node.subtree && vocabulary.get(node.type).kind === "decorator" && isShort(node.children[0]!))
    );
  }

  function chip(node: ExpandedNode, depth: number): JSX.Element {
    const status = statuses?.get(node.index);
    const definition = node.subtree ? undefined : vocabulary.get(node.type);
    const options = describeOptions(node, vocabulary);
    const warning = warnings?.get(`${node.at?.line}:${node.at?.column}`);
    shown.push(node);
    return (
      <span
        role="treeitem"
        class={`node ${definition?.kind ?? "subtree"} ${status ?? ""} ${warning ? "warned" : ""}`}
        data-id={node.id}
        tabIndex={node === (chosen ?? roots[0]) ? 0 : -1}
        aria-level={depth}
        aria-selected={node === chosen}
        aria-expanded={node.subtree && !isFolded(node)}
        title={warning ?? definition?.description ?? "A subtree. Click its arrow to fold or unfold it."}
        draggable={onDrop !== undefined}
        onClick={() => onChoose(node)}
        onDblClick={() => toggle(node)}
        onDragStart={() => (dragged.current = node)}
        onDragOver={(event) => event.preventDefault()}
        onDrop={() => dragged.current && onDrop?.(dragged.current, node)}
      >
        <span class="sign" aria-label={status}>
          {status && SIGNS[status]}
        </span>
        {node.type}
        {options && <small>{options}</small>}
        {node.label !== undefined && <q>{node.label}</q>}
        {node.subtree && (
          <span class="fold" onClick={() => toggle(node)}>
            {isFolded(node) ? "▸" : "▾"}
          </span>
        )}
      </span>
    );
  }

  function inline(node: ExpandedNode, depth: number): JSX.Element {
    if (node.children.length === 0 || isFolded(node)) return chip(node, depth);
    return (
      <span class="chain">
        {chip(node, depth)}
        {inline(node.children[0]!, depth + 1)}
      </span>
    );
  }

  function branch(node: ExpandedNode, depth: number): JSX.Element {
    // Subtrees and decorators share a line with what they wrap.
    const heads = [chip(node, depth)];
    let last = node;
    while (
      !isFolded(last) &&
      last.children.length === 1 &&
      (last.subtree || vocabulary.get(last.type).kind === "decorator")
    ) {
      last = last.children[0]!;
      heads.push(chip(last, ++depth));
    }
    const children = isFolded(last) ? [] : last.children;
    const fitsOneLine = children.every(isShort) && children.length <= 5;
    return (
      <div class="branch" role="none">
        <div class="line" role="none">
          <span class="chain">{heads}</span>
          {fitsOneLine && <span class="steps">{children.map((child) => inline(child, depth + 1))}</span>}
        </div>
        {!fitsOneLine && (
          <div class="children" role="group">
            {children.map((child) => branch(child, depth + 1))}
          </div>
        )}
      </div>
    );
  }

  function navigate(event: KeyboardEvent): void {
    const current = chosen ?? roots[0]!;
    const next = event.altKey
      ? undefined
      : shown[shown.indexOf(current) + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? Number.NaN)];
    if (next) onChoose(next);
    else if (event.key === "Enter") toggle(current);
    else return onKeyDown?.(event);
    event.preventDefault();
  }

  return (
    <div class="tree" role="tree" aria-label="Behaviour tree" ref={element} onKeyDown={navigate}>
      {roots.map((root, index) => [index === 1 && <p class="quiet">Subtrees that are not in use</p>, branch(root, 1)])}
    </div>
  );
}
