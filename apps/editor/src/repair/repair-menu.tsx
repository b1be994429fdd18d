import { isLive, type JsonObject, ownField, type PipelineFile, type PipelineNode, type Run } from "@signalbox/model";
import { type NodeDefinition, onwardPins } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { ArrowRightLeft, SkipForward, Variable, Wrench } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useCanOnRun } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { registry } from "../graph/registry.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { MoveDialog } from "./move-dialog.tsx";
import { ObjectDialog } from "./object-dialog.tsx";

interface DialogProps {
  runId: string;
  onClose(): void;
}

function SkipDialog({
  runId,
  node,
  definition,
  failedAt,
  onClose,
}: DialogProps & { node: PipelineNode; definition: NodeDefinition; failedAt: string | null }) {
  // What is typed is meant for the failure at which the dialog was opened.
  const [endedAt] = useState(failedAt ?? undefined);
  const pins = onwardPins(definition, node.config ?? {});
  const [pin, setPin] = useState((pins.find(({ name }) => name === "out") ?? pins[0])?.name);
  return (
    <ObjectDialog
      title={`Skip ${node.label ?? node.id}?`}
      description="The node is not executed again. The run goes on as if it had given these values."
      label={definition.variablesField ? "Variables" : "Outputs"}
      initial={node.pinned ?? definition.callsOutside?.outputs ?? (definition.completesRun ? { output: null } : {})}
      confirmLabel="Skip and go on"
      onSubmit={(outputs) => api.skip(runId, { outputs, pin, endedAt })}
      onClose={onClose}
    >
      {pins.length > 1 && (
        <Field label="Go on from">
          <Select value={pin} onChange={({ target }) => setPin(target.value)}>
            {pins.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </ObjectDialog>
  );
}

function VariablesDialog({ runId, onClose }: DialogProps) {
  const query = useQuery({ ...routeQuery("GET /api/runs/:id/vars", { params: { id: runId } }), gcTime: 0 });
  const title = "Change variables";
  const shown = query.data?.vars;
  if (!shown) {
    return (
      <Dialog title={title} onOpenChange={onClose}>
        <Pending query={query} />
      </Dialog>
    );
  }
  // Only what was edited is sent, since the run may have set the others anew meanwhile.
  function edits(typed: JsonObject): JsonObject {
    const all = Object.keys({ ...shown, ...typed }).map((name) => [name, ownField(typed, name) ?? null] as const);
    return Object.fromEntries(
      all.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(ownField(shown, name))),
    );
  }
  return (
    <ObjectDialog
      title={title}
      description="The steps still to come read the new values. A wait that is open stays as it is."
      label="Variables"
      initial={shown}
      confirmLabel="Change"
      onSubmit={(typed) => api.setVariables(runId, edits(typed))}
      onClose={onClose}
    />
  );
}

/** What can be done by hand to a live or failed run. */
export function RepairMenu({ run, file }: { run: Run; file: PipelineFile | undefined }) {
  const { runId, pipeline, status, version, test } = run;
  const [open, setOpen] = useState<"move" | "skip" | "variables">();
  const node = status === "failed" ? file?.nodes.find(({ id }) => id === run.error?.node) : undefined;
  const definition = node && registry.get(node.type);
  const close = () => setOpen(undefined);
  const isRepairable = !run.undone && (isLive(status) || status === "failed");
  // Someone else has been quicker. If the run fails again, the dialog must not come back by itself.
  if (open && (!isRepairable || (open === "skip" && !node))) close();
  if (!useCanOnRun("operate", test) || !isRepairable) return null;
  return (
    <>
      <Menu trigger={<Button icon={Wrench}>Repair</Button>}>
        <MenuItem icon={ArrowRightLeft} disabled={test} onSelect={() => setOpen("move")}>
          Move to another version…
        </MenuItem>
        <MenuItem
          icon={SkipForward}
          disabled={!definition || definition.waitsFor === "people"}
          onSelect={() => setOpen("skip")}
        >
          Skip the failed node…
        </MenuItem>
        <MenuItem icon={Variable} onSelect={() => setOpen("variables")}>
          Change variables…
        </MenuItem>
      </Menu>
      {open === "move" && <MoveDialog runs={{ pipeline, runId }} present={version} onClose={close} />}
      {open === "skip" && node && definition && (
        <SkipDialog runId={runId} node={node} definition={definition} failedAt={run.endedAt} onClose={close} />
      )}
      {open === "variables" && <VariablesDialog runId={runId} onClose={close} />}
    </>
  );
}
