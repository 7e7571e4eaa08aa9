import { useLayoutEffect } from "preact/hooks";

/** Keys that work anywhere on the page, but where the focused control has its own use for them. */
export function useShortcuts(shortcuts: Readonly<Record<string, (event: KeyboardEvent) => void>>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const claimedBy = `input:not([type=range]), select, [contenteditable]${event.key === " " ? ", button" : ""}`;
      const shortcut = shortcuts[event.key];
      if (!shortcut || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(claimedBy))
        return;
      event.preventDefault();
      shortcut(event);
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [shortcuts]);
}
