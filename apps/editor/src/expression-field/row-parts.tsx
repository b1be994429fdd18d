import type { Json } from "@signalbox/model";
import { Plus, X } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { Input } from "../ui/input.tsx";
import type { NamedRow } from "./use-named-rows.ts";

export const AddButton = ({ onClick, children }: { onClick(): void; children: ReactNode }) => (
  <Button repeats size="sm" icon={Plus} className="self-start" onClick={onClick}>
    {children}
  </Button>
);

export const RemoveButton = ({ what, onClick }: { what: string; onClick(): void }) => (
  <IconButton repeats size="sm" icon={X} label={`Remove ${what}`} className="h-8 w-6" onClick={onClick} />
);

/** For an input whose text counts once Enter is pressed or the focus leaves. Escape calls `revert`, if there is one. */
export const commitsOnLeaving = (commit: () => void, revert?: () => void) => ({
  onBlur: commit,
  onKeyDown(event: KeyboardEvent) {
    const act = event.key === "Escape" ? revert : event.key === "Enter" && !event.nativeEvent.isComposing && commit;
    if (!act) return;
    event.preventDefault();
    act();
  },
});

export function RowName({ row, label, className }: { row: NamedRow<Json>; label: string; className?: string }) {
  return (
    <Input
      // A form then refuses to be sent, and puts the focus here.
      ref={(input) => input?.setCustomValidity(row.fault ?? "")}
      aria-label={label}
      aria-invalid={row.fault ? true : undefined}
      placeholder="name"
      spellCheck={false}
      autoFocus={row.isNew}
      className={className}
      value={row.name}
      onChange={({ target }) => row.rename(target.value)}
      {...(row.commit && commitsOnLeaving(row.commit, row.revert))}
    />
  );
}

export const RowFault = ({ row }: { row: NamedRow<Json> }) =>
  row.fault && <p className="wrap-anywhere col-span-full w-full text-danger text-xs">{row.fault}</p>;
