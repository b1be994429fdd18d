const IS_APPLE = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? "");
const SHOWN: Record<string, string> = {
  Mod: IS_APPLE ? "⌘" : "Ctrl",
  Delete: "Del",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** A key press as the actions name it: `Mod+Shift+Z`, `?`, `Tab`. */
export function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  // On a layout without Latin letters, a letter goes by its place.
  const name = /^\p{L}$/u.test(key) ? (/^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "")) : key;
  // Which symbols need Shift depends on the layout.
  const isSymbol = name.length === 1 && !/[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && !isSymbol && "Shift", name]
    .filter(Boolean)
    .join("+");
}

export const chordText = (chord: string): string => chord.replace(/\w+/g, (name) => SHOWN[name] ?? name);
