import { ContextMenu } from "radix-ui";
import { type ReactElement, useRef } from "react";
import { flushSync } from "react-dom";
import { Kbd } from "../../ui/kbd.tsx";
import { MENU_ITEM, MENU_SURFACE } from "../../ui/menu.tsx";
import { focusCanvas, pointer, pointOf } from "../add-node/places.ts";
import { useDocument } from "../draft/hooks.ts";
import { useAction } from "./action-controls.tsx";
import type { ActionName } from "./actions.ts";

const FOR_SELECTION: ActionName[] = ["addNode", "rename", "duplicate", "extract", "copy", "cut", "remove"];
const FOR_CANVAS: ActionName[] = ["addNode", "addNote", "paste", "selectAll", "tidy", "fit"];

function Item({ action, onChoose }: { action: ActionName; onChoose(run: () => void): void }) {
  const { label, icon: Icon, shortcut, disabled, onClick } = useAction(action);
  return (
    <ContextMenu.Item className={MENU_ITEM} disabled={disabled} onSelect={() => onChoose(onClick)}>
      <Icon className="size-3.5 text-muted" />
      <span className="flex-1 pr-4">{label}</span>
      <Kbd>{shortcut}</Kbd>
    </ContextMenu.Item>
  );
}

export function CanvasMenu({ children }: { children: ReactElement }) {
  const hasSelection = useDocument(
    ({ selection: { nodes, notes, wires } }) => nodes.size + notes.size + wires.size > 0,
  );
  const chosen = useRef<{ at?: typeof pointer.at; run?: () => void }>({});

  // The action runs once the menu has let go of the focus, and as if the pointer were still where it opened it.
  function finish(event: Event) {
    event.preventDefault();
    const { at, run } = chosen.current;
    if (run || document.activeElement === document.body) focusCanvas();
    pointer.at = at;
    if (run) flushSync(run);
  }

  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger
        asChild
        onContextMenu={(event) => Object.assign(chosen, { current: { at: pointOf(event) } })}
      >
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className={MENU_SURFACE} collisionPadding={8} onCloseAutoFocus={finish}>
          {(hasSelection ? FOR_SELECTION : FOR_CANVAS).map((action) => (
            <Item key={action} action={action} onChoose={(run) => Object.assign(chosen.current, { run })} />
          ))}
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
