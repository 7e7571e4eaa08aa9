import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "../../base/diagnostic.ts";
import { isOnTree, useShortcuts } from "../viewer/shortcuts.ts";
import { Inspector } from "./inspector.tsx";
import { Palette } from "./palette.tsx";
import type { StudioDocument } from "./use-document.ts";
import type { TreeEdits } from "./use-tree-edits.ts";

const TABS = ["Build", "YAML"] as const;

/** The tab on show, and a control in it to give the focus to. */
interface Focus {
  readonly tab: (typeof TABS)[number];
  readonly focus?: string;
}

const IN_YAML: Focus = { tab: "YAML", focus: ".cm-content" };

/** The pane in which the bot is changed. */
export function Workbench({
  model,
  edits,
}: {
  readonly model: StudioDocument;
  readonly edits: TreeEdits;
}): JSX.Element {
  const { bot, chosen, diagnostics, status, view } = model;
  const [place, setPlace] = useState<Focus>({ tab: status === "unread" ? "YAML" : "Build" });
  const tab = status === "unread" ? "YAML" : place.tab;
  const yamlBox = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => yamlBox.current!.append(view.dom), [view]);
  useLayoutEffect(() => {
    const control = place.focus && document.querySelector<HTMLElement>(place.focus);
    if (control === view.contentDOM) view.focus();
    if (!(control instanceof HTMLInputElement)) return;
    control.focus();
    control.select();
  }, [place, view]);
  useShortcuts(
    {
      a: () => setPlace({ tab: "Build", focus: ".palette input" }),
      e: () => setPlace({ tab: "Build", focus: ".inspector .option" }),
      x: () => setPlace({ tab: "Build", focus: ".inspector form input" }),
    },
    isOnTree,
  );

  useShortcuts({ y: () => setPlace({ ...IN_YAML }) });

  function visit({ at }: Diagnostic): void {
    setPlace({ ...IN_YAML });
    if (at) model.goTo(at);
  }

  return (
    <section class="pane workbench" aria-label="Editor">
      <div class="row" role="tablist">
        {TABS.map((name) => (
          <button
            role="tab"
            aria-selected={tab === name}
            disabled={status === "unread" && name !== tab}
            onClick={() => setPlace({ tab: name })}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="build" hidden={tab !== "Build"}>
        <Inspector bot={bot} node={chosen} edits={edits} />
        <Palette bot={bot} onAdd={(type) => edits.run((editor) => editor.add(chosen.id, type))} />
      </div>
      <div class="yaml" hidden={tab !== "YAML"} ref={yamlBox} />
      <div class="problems" role="group" aria-label="Errors and warnings">
        {diagnostics.map((diagnostic) => (
          <button class={diagnostic.severity} onClick={() => visit(diagnostic)}>
            Line {diagnostic.at?.line ?? 1}: {diagnostic.message}
          </button>
        ))}
      </div>
    </section>
  );
}
