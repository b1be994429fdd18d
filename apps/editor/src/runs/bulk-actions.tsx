import { isLive } from "@signalbox/model";
import { ArrowRightLeft, CircleSlash, Eraser, ListChecks, RotateCcw } from "lucide-react";
import { useState } from "react";
import { useCan } from "../api/queries.ts";
import { MoveDialog } from "../repair/move-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { type BulkAction, BulkDialog } from "./bulk-dialog.tsx";
import type { RunFilters } from "./run-filters.ts";

export function BulkActions({ filters }: { filters: RunFilters }) {
  const [action, setAction] = useState<BulkAction | "move">();
  const canErase = useCan("admin");
  const { status, pipeline, to: before, ...others } = filters;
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
          icon={ArrowRightLeft}
          disabled={!pipeline || (status !== undefined && status !== "failed" && !isLive(status))}
          onSelect={() => setAction("move")}
        >
          {pipeline ? "Move to another version…" : "Choose a pipeline to move its runs"}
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
      {action === "move" && pipeline && (
        <MoveDialog runs={{ ...others, status, pipeline, before }} onClose={() => setAction(undefined)} />
      )}
      {action && action !== "move" && (
        <BulkDialog action={action} filters={filters} onClose={() => setAction(undefined)} />
      )}
    </>
  );
}
