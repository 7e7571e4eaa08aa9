import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TreeTick } from "../../game/replay.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { type OnDrop, useDragging } from "./dragging.ts";
import { chipId, NodeChip } from "./node-chip.tsx";
import { keyName } from "./shortcuts.ts";

export interface TreeViewProps {
  readonly roots: readonly ExpandedNode[];
  readonly vocabulary: Vocabulary;
  readonly spell: (name: string) => string;
  readonly treeTick: TreeTick | undefined;
  /** Whether it scrolls to keep the acting node in sight. */
  readonly follows: boolean;
  readonly chosen: ExpandedNode | undefined;
  readonly onChoose: (node: ExpandedNode) => void;
  readonly onDrop?: OnDrop;
  /** The linter's words, by the node's `line:column`. */
  readonly warnings?: ReadonlyMap<string, string>;
}

/** The tree as a whole holds the focus, so no change to its nodes can lose it. */
export function focusTree(): void {
  document.querySelector<HTMLElement>(".tree")?.focus({ preventScroll: true });
}

/** An outline, in which a branch that is only leaves and folded subtrees takes one line. That keeps a large tree on one screen. */
export function TreeView(props: TreeViewProps): JSX.Element {
  const { roots, vocabulary, spell, treeTick, follows, chosen, onChoose, onDrop, warnings } = props;
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const element = useRef<HTMLDivElement>(null);
  const nodes = useMemo(() => roots.flatMap(descendants), [roots]);
  const foldKey = ({ id, type }: ExpandedNode): string => `${id} ${type}`;
  const canFold = (node: ExpandedNode): boolean => node.subtree ?? vocabulary.get(node.type).kind === "composite";
  const shownFrom = (node: ExpandedNode): ExpandedNode[] => [
    node,
    ...(isFolded(node) ? [] : node.children.flatMap(shownFrom)),
  ];
  const actor = actorAmong(nodes, vocabulary, treeTick);
  const faulty = actor && treeTick!.statuses.get(actor.index) === "error" ? actor : undefined;
  const shown = roots.flatMap(shownFrom);
  const acting =
    actor && shown.findLast((node) => node === actor || (isFolded(node) && descendants(node).includes(actor)));
  const nodeOf = ({ target }: Event): ExpandedNode | undefined =>
    shown.find((node) => chipId(node) === (target as Element).closest?.(".node")?.id);
  const dragging = useDragging(nodeOf, nodes, onDrop);
  // It takes the focus at first, but not from an editor in which the text has just become a tree.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) focusTree();
  }, []);
  useLayoutEffect(() => reveal(element.current!, chosen), [chosen]);
  useLayoutEffect(() => reveal(element.current!, follows ? acting : undefined), [follows, acting]);

  /** Subtrees within subtrees start folded. Nothing is folded over the chosen node, or over an error. */
  function isFolded(node: ExpandedNode): boolean {
    const startsFolded = node.subtree === true && !(node.id === "" || node.id.startsWith("/") || roots.includes(node));
    return (
      (toggled.get(foldKey(node)) ?? startsFolded) &&
      !descendants(node)
        .slice(1)
        .some((one) => one === chosen || one === faulty)
    );
  }

  function choose(node: ExpandedNode | undefined, togglesFold: boolean): void {
    if (!node) return;
    if (togglesFold && canFold(node)) setToggled(new Map(toggled).set(foldKey(node), !isFolded(node)));
    onChoose(node);
    focusTree();
  }

  function isShort(node: ExpandedNode): boolean {
    return (
      node.children.length === 0 ||
      (node.subtree === true && isFolded(node)) ||
      (!node.subtree && vocabulary.get(node.type).kind === "decorator" && isShort(node.children[0]!))
    );
  }

  function chip(node: ExpandedNode, depth: number): JSX.Element {
    const status = treeTick?.statuses.get(node.index);
    return (
      <NodeChip
        {...{ node, depth, vocabulary, spell }}
        status={status !== "error" && treeTick?.halted.includes(node.index) ? "halted" : status}
        isFolded={canFold(node) ? isFolded(node) : undefined}
        isChosen={node === chosen}
        isActing={node === acting}
        isDraggable={onDrop !== undefined}
        warning={warnings?.get(`${node.at?.line}:${node.at?.column}`)}
      />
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
    const key = keyName(event);
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[key];
    if (step === undefined) return;
    event.preventDefault();
    choose(chosen ? shown[shown.indexOf(chosen) + step] : shown[0], key === "Enter");
  }

  const isOnArrow = ({ target }: Event): boolean => (target as Element).matches(".fold");
  return (
    <div
      {...dragging}
      class="tree"
      role="tree"
      aria-label="Behaviour tree"
      aria-activedescendant={chosen && chipId(chosen)}
      tabIndex={0}
      ref={element}
      onKeyDown={navigate}
      onClick={(event) => choose(nodeOf(event), isOnArrow(event))}
      onDblClick={(event) => isOnArrow(event) || choose(nodeOf(event), true)}
    >
      {roots.map((root, index) => [
        index === 1 && <div class="quiet unused">Subtrees that are not in use</div>,
        branch(root, 1),
      ])}
    </div>
  );
}

/** The leaf whose code failed, or else the last action that did not fail. */
function actorAmong(
  nodes: readonly ExpandedNode[],
  vocabulary: Vocabulary,
  treeTick: TreeTick | undefined,
): ExpandedNode | undefined {
  const isAction = ({ subtree, type }: ExpandedNode): boolean => !subtree && vocabulary.get(type).kind === "action";
  const last = [...(treeTick?.statuses ?? [])].findLast(
    ([index, status]) => status === "error" || (status !== "failure" && nodes[index] && isAction(nodes[index])),
  );
  return last && nodes[last[0]];
}

/** Scrolls the tree alone. `scrollIntoView` would move the page too, on a phone. */
function reveal(tree: HTMLElement, node: ExpandedNode | undefined): void {
  const chip = node && document.getElementById(chipId(node))?.getBoundingClientRect();
  const box = tree.getBoundingClientRect();
  if (chip && (chip.top < box.top || chip.bottom > box.bottom)) tree.scrollTop += chip.top - box.top - box.height / 2;
}
