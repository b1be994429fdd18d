import { Dialog } from "../../ui/dialog.tsx";
import { Kbd } from "../../ui/kbd.tsx";
import type { Action } from "./action.ts";
import { ACTION_GROUPS } from "./actions.ts";
import { chordText } from "./keys.ts";

const GESTURES: [string, string][] = [
  ["Leave the canvas", "Tab Tab"],
  ["Back from the side panel", "Esc"],
  ["Select several", "Shift+drag"],
  ["Pan", "drag"],
  ["Zoom", `${chordText("Mod")}+scroll`],
  ["Add a node at a place", "double-click"],
];

function keysText({ keys: [first = ""] = [] }: Action): string {
  return chordText(first.replace("ArrowRight", "arrows"));
}

export function ShortcutSheet({ onClose }: { onClose(): void }) {
  const rowsOf = (actions: Action[]) =>
    actions.filter(({ keys }) => keys).map((action) => [action.label, keysText(action)]);
  const groups = [
    ...Object.entries(ACTION_GROUPS).map(([name, actions]) => [name, rowsOf(actions)] as const),
    ["Getting around", GESTURES] as const,
  ];
  return (
    <Dialog
      size="xl"
      title="Keyboard shortcuts"
      description="They never fire while you type in a field."
      onOpenChange={onClose}
    >
      <div className="gap-10 md:columns-3">
        {groups.map(([name, rows]) => (
          <div key={name} className="mb-4 break-inside-avoid">
            <h3 className="mb-1 font-medium text-faint text-xs">{name}</h3>
            <dl>
              {rows.map(([label, keys]) => (
                <div key={label} className="flex h-6.5 items-center justify-between gap-3">
                  <dt>{label}</dt>
                  <dd>
                    <Kbd>{keys}</Kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
