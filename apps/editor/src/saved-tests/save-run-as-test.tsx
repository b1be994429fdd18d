import type { Run } from "@signalbox/model";
import { FlaskConical } from "lucide-react";
import { Suspense, useState } from "react";
import { useCan } from "../api/queries.ts";
import { Button, type ButtonProps } from "../ui/button.tsx";
import { lazyExport } from "../ui/lazy-export.ts";

const RunTestDialog = lazyExport(
  () => import("./run-test-dialog.tsx"),
  (module) => module.RunTestDialog,
);

const NEVER_RAN: Run["status"][] = ["queued", "rejected", "blocked"];

export function SaveRunAsTest({ run, size }: { run: Run; size?: ButtonProps["size"] }) {
  const [open, setOpen] = useState(false);
  if (!useCan("edit") || NEVER_RAN.includes(run.status)) return null;
  return (
    <>
      <Button variant="ghost" size={size} icon={FlaskConical} onClick={() => setOpen(true)}>
        Save as test
      </Button>
      <Suspense>{open && <RunTestDialog run={run} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
