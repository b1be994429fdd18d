import { isLive } from "@signalbox/model";
import { CircleSlash, Eraser, ListChecks, RotateCcw } from "lucide-react";
import { useState } from "react";
import { useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { type BulkAction, BulkDialog } from "./bulk-dialog.tsx";
import type { RunFilters } from "./run-filters.ts";

export function BulkActions({ filters }: { filters: RunFilters }) {
  const [action, setAction] = useState<BulkAction>();
  const canErase = useCan("admin");
  const { status } = filters;
  return (
    <>
      <Menu trigger={<Button icon={ListChecks}>Bulk actions</Button>}>
        <MenuItem
          icon={RotateCcw}
          disabled={status !== undefined && status !== "failed"}
          onSelect={() => setAction("retry")}
        >
          Retry all that match…
        </MenuItem>
        <MenuItem
          icon={CircleSlash}
          danger
          disabled={status !== undefined && !isLive(status)}
          onSelect={() => setAction("cancel")}
        >
          Cancel all that match…
        </MenuItem>
        {canErase && (
          <MenuItem
            icon={Eraser}
            danger
            disabled={status !== undefined && isLive(status)}
            onSelect={() => setAction("erase")}
          >
            Erase all that match…
          </MenuItem>
        )}
      </Menu>
      {action && <BulkDialog action={action} filters={filters} onClose={() => setAction(undefined)} />}
    </>
  );
}
