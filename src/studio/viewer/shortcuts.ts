import { useLayoutEffect } from "preact/hooks";

/** By the key's name, as `a`, `ArrowLeft`, `Shift+ArrowLeft`, `Alt+ArrowUp` or `Ctrl+z`. */
export type Shortcuts = Readonly<Record<string, () => unknown>>;

export const FIELDS = "input:not([type=range]), [contenteditable]";

/** Keys that work anywhere on the page, but in the controls that match `except`. */
export function useShortcuts(shortcuts: Shortcuts, except = FIELDS): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const shortcut = shortcuts[keyName(event)];
      if (!shortcut || event.defaultPrevented || (event.target as Element).closest(except)) return;
      event.preventDefault();
      shortcut();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [shortcuts, except]);
}

/** Shift is left out where it only chooses the character, so a capital works as its small letter does. */
export function keyName({ altKey, ctrlKey, key, metaKey, shiftKey }: KeyboardEvent): string {
  const [isCharacter, isCommand] = [key.length === 1, ctrlKey || metaKey];
  const modifiers = [isCommand && "Ctrl", altKey && "Alt", shiftKey && (isCommand || !isCharacter) && "Shift"];
  return [...modifiers.filter(Boolean), isCharacter ? key.toLowerCase() : key].join("+");
}
