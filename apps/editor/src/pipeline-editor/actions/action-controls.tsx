import type { ComponentProps } from "react";
import { Button, type ButtonProps, IconButton } from "../../ui/button.tsx";
import { MenuItem } from "../../ui/menu.tsx";
import { Tooltip } from "../../ui/tooltip.tsx";
import { useDocument } from "../draft/hooks.ts";
import { type Action, isEnabled, useActionContext } from "./action.ts";
import { ACTIONS, type ActionName, perform } from "./actions.ts";
import { chordText } from "./keys.ts";

export const shortcutOf = ({ keys }: Action): string | undefined => keys?.[0] && chordText(keys[0]);

export function useAction(name: ActionName) {
  const action = ACTIONS[name];
  const context = useActionContext();
  const disabled = useDocument(() => !isEnabled(action, context));
  return {
    label: action.label,
    icon: action.icon,
    shortcut: shortcutOf(action),
    disabled,
    onClick: () => perform(action, context),
  };
}

export function ActionIcon({ action, ...props }: { action: ActionName } & Partial<ComponentProps<typeof IconButton>>) {
  return <IconButton repeats {...useAction(action)} {...props} />;
}

export function ActionButton({ action, ...props }: { action: ActionName } & ButtonProps) {
  const { label, shortcut, ...button } = useAction(action);
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button {...button} {...props} />
    </Tooltip>
  );
}

export function ActionItem({ action }: { action: ActionName }) {
  const { label, onClick, ...item } = useAction(action);
  return (
    <MenuItem onSelect={onClick} {...item}>
      <span className="pr-4">{label}</span>
    </MenuItem>
  );
}
