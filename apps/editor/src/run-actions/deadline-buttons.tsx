import { type DurationUnit, MILLISECONDS_IN, type OpenWait } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { CalendarPlus, SkipForward, TimerOff } from "lucide-react";
import { useState } from "react";
import { useCanOnRun } from "../api/queries.ts";
import { NodeLabel } from "../graph/node-label.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { formatDateTime } from "../ui/format.ts";
import { Input, Select } from "../ui/input.tsx";
import { waitQuery } from "./answering.ts";
import { useDeadline } from "./use-deadline.ts";

interface DeadlineButtonsProps {
  runId: string;
  wait: Pick<OpenWait, "id" | "node" | "kind" | "deadline">;
  test?: boolean;
}

/** Time out now (for a delay, Skip) and Extend. A test run is not asked whether it is sure. */
export function DeadlineButtons({ runId, wait, test }: DeadlineButtonsProps) {
  const [asking, setAsking] = useState<"now" | "extend">();
  const allowed = useCanOnRun("operate", test);
  const move = useDeadline(runId, wait.id, () => setAsking(undefined));
  if (wait.deadline === null || !allowed) return null;
  const isDelay = wait.kind === "delay";
  const label = isDelay ? "Skip" : "Time out now";
  const dialog = { onOpenChange: () => setAsking(undefined), busy: move.isPending };
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        icon={isDelay ? SkipForward : TimerOff}
        onClick={() => (test ? move.mutate("now") : setAsking("now"))}
      >
        {label}
      </Button>
      <Button size="sm" variant="ghost" icon={CalendarPlus} onClick={() => setAsking("extend")}>
        Extend
      </Button>
      {asking === "now" && (
        <ConfirmDialog
          title={
            <>
              {isDelay ? "Skip the rest of" : "Time out"} “<NodeLabel id={wait.node} />”{isDelay ? "?" : " now?"}
            </>
          }
          description="The run goes on as if the deadline had passed. Its journal records who did this."
          confirmLabel={label}
          onConfirm={() => move.mutate("now")}
          {...dialog}
        />
      )}
      {asking === "extend" && (
        <ExtendDialog runId={runId} waitId={wait.id} deadline={wait.deadline} onExtend={move.mutate} {...dialog} />
      )}
    </>
  );
}

const UNITS: DurationUnit[] = ["minutes", "hours", "days", "weeks"];

interface ExtendDialogProps {
  runId: string;
  waitId: string;
  deadline: string;
  busy: boolean;
  onExtend: (deadline: string) => void;
  onOpenChange: () => void;
}

function ExtendDialog({ runId, waitId, deadline, onExtend, ...dialog }: ExtendDialogProps) {
  const limit = useQuery(waitQuery(runId, waitId)).data?.runTimesOutAt;
  const [amount, setAmount] = useState("1");
  const [unit, setUnit] = useState<DurationUnit>("days");
  const later = new Date(Date.parse(deadline) + Number(amount) * MILLISECONDS_IN[unit]);
  const fault = !(Number(amount) > 0 && later.getUTCFullYear() <= 9999)
    ? "Enter a number above 0."
    : limit && later.getTime() > Date.parse(limit) && "That is after the run's own timeout.";
  const valid = !fault;
  const bound = limit ? ` The run itself times out at ${formatDateTime(limit)}, and no wait can last longer.` : "";
  return (
    <ConfirmDialog
      title="Extend the deadline"
      description={`The current deadline is ${formatDateTime(deadline)}.${bound}`}
      confirmLabel="Extend"
      onConfirm={() => valid && onExtend(later.toISOString())}
      {...dialog}
    >
      <Field label="Extend by" hint={valid && `The new deadline is ${formatDateTime(later.getTime())}.`} error={fault}>
        <div className="grid grid-cols-2 gap-2">
          <Input inputMode="decimal" value={amount} onChange={(event) => setAmount(event.target.value)} />
          <Select aria-label="Unit" value={unit} onChange={(event) => setUnit(event.target.value as DurationUnit)}>
            {UNITS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </div>
      </Field>
    </ConfirmDialog>
  );
}
