import { useLayoutEffect } from "preact/hooks";

/** By the key's name, as `a`, `ArrowLeft`, `Shift+ArrowLeft`, `Alt+ArrowUp` or `Ctrl+z`. */
export type Shortcuts = Readonly<Record<string, () => unknown>>;

/** Controls that have a use of their own for letters. A list of names is searched by them. */
export const FIELDS = "input:not([type=range], [type=checkbox]), select:not(.transport *), [contenteditable]";

export const isOutsideFields = (target: Element): boolean => !target.closest(FIELDS);
export const isOnTree = (target: Element): boolean => target.closest(".tree") !== null;

/** Keys that work wherever the focus is on an element for which `applies` holds. */
export function useShortcuts(shortcuts: Shortcuts, applies = isOutsideFields): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const [shortcut, target] = [shortcuts[keyName(event)], event.target as Element];
      const presses = event.key === " " && target.matches("button, summary, [type=checkbox]");
      if (!shortcut || presses || event.defaultPrevented || !applies(target)) return;
      event.preventDefault();
      shortcut();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [shortcuts, applies]);
}

/** Shift is left out where it only chooses the character, so a capital works as its small letter does. */
export function keyName({ altKey, ctrlKey, key, metaKey, shiftKey }: KeyboardEvent): string {
  const [isCharacter, isCommand] = [key.length === 1, ctrlKey || metaKey];
  const modifiers = [isCommand && "Ctrl", altKey && "Alt", shiftKey && (isCommand || !isCharacter) && "Shift"];
  return [...modifiers.filter(Boolean), isCharacter ? key.toLowerCase() : key].join("+");
}
