import type { MoveTotals, PipelineFile } from "@signalbox/model";
import type { MovePreview } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { listQuery } from "../api/route-query.ts";
import { labelOf } from "../graph/node-label.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { plural } from "../ui/format.ts";
import { Select } from "../ui/input.tsx";
import { toast } from "../ui/toast.tsx";
import { MoveGraphs } from "./move-graphs.tsx";
import { Refusals, type Remedies, RemedyFields } from "./refusals.tsx";
import { type MoveRequest, useMove, useMovePreview } from "./use-move.ts";
import { useVersionFile } from "./version-file.ts";

const NO_REMEDIES: Remedies = { nodes: {}, outputs: {} };
const CHANGE_WORDS = {
  signal: "waits for another signal",
  key: "waits on another key",
  timeout: "gets another deadline",
};

function Effects({ changed, preview, file }: { changed: number; preview: MovePreview; file: PipelineFile }) {
  const { waits, timingOut } = preview;
  if (changed === 0) return null;
  return (
    <>
      <Callout tone="success">
        <span className="font-medium">{plural(changed, "run moves", "runs move")}.</span>{" "}
        {waits.length === 0 && "No open wait changes."}
        {waits.map(({ node, change, runs }) => (
          <p key={`${node} ${change}`} className="mt-1">
            “{labelOf(file, node)}” {CHANGE_WORDS[change]} in {plural(runs, "run")}.
          </p>
        ))}
      </Callout>
      {timingOut > 0 && (
        <Callout tone="danger">
          <span className="font-medium">{plural(timingOut, "run times", "runs time")} out at once</span>, because the
          new timeout has already passed.
        </Callout>
      )}
    </>
  );
}

interface MoveDialogProps {
  /** The pipeline, and which of its runs. */
  runs: Omit<MoveRequest, "to">;
  /** The version that the one run is on, which is not offered. */
  present?: number;
  /** The version that is offered first, if not the newest. */
  to?: number;
  onClose(): void;
}

/** Shows what moving runs to another version would do, and does it. */
export function MoveDialog({ runs, present, to: offered, onClose }: MoveDialogProps) {
  const { pipeline } = runs;
  const listing = useQuery({
    ...listQuery("GET /api/pipelines/:id/versions", { params: { id: pipeline } }),
    staleTime: 0,
  });
  const numbers = (listing.data ?? []).map(({ version }) => version).sort((a, b) => b - a);
  const [newest] = numbers;
  const targets = numbers.filter((version) => version !== present);
  const [chosen, setChosen] = useState(offered);
  const to = chosen ?? targets[0];
  const [remedies, setRemedies] = useState(NO_REMEDIES);
  const request = { ...runs, ...remedies, to };

  const { mutation, moved } = useMove(request, ({ changed, refusals }: MoveTotals, isOpen) => {
    toast.success(`Moved ${plural(changed, "run")} to version ${to}${isOpen ? "" : ", then stopped"}.`);
    if (isOpen && refusals.length === 0) onClose();
  });
  const { query, seen } = useMovePreview(request, to !== undefined && mutation.isIdle);
  const { changed = 0, refusals = [], preview } = query.data ?? {};
  const sources = preview?.versions.toSorted((a, b) => b.version - a.version) ?? [];
  const [drawn, setDrawn] = useState<number>();
  const from = (sources.find(({ version }) => version === drawn) ?? sources[0])?.version;
  const files = { from: useVersionFile(pipeline, from), to: useVersionFile(pipeline, preview?.to) };

  if (mutation.data?.refusals.length) {
    const footer = <Button onClick={onClose}>Done</Button>;
    return (
      <Dialog title={`Moved ${plural(mutation.data.changed, "run")}`} footer={footer} onOpenChange={onClose}>
        <Refusals refusals={mutation.data.refusals} />
      </Dialog>
    );
  }

  const isReady = changed > 0 && query.isSuccess && !query.isFetching;
  const progress = mutation.isPending
    ? `Moved ${plural(moved, "run")} so far`
    : query.isFetching && `Looked at ${plural(seen, "run")} so far`;
  const footer = (
    <>
      <span aria-live="polite" className="mr-auto text-muted tabular-nums">
        {progress}
      </span>
      <Button onClick={onClose}>{mutation.isPending ? "Stop" : "Not now"}</Button>
      <Button type="submit" variant="primary" disabled={!isReady} busy={mutation.isPending}>
        {changed > 0 ? `Move ${plural(changed, "run")}` : "Move"}
      </Button>
    </>
  );
  const fromHeading =
    sources.length > 1 ? (
      <Select
        aria-label="The version that is drawn"
        className="-ml-2.5"
        value={from}
        onChange={({ target }) => setDrawn(Number(target.value))}
      >
        {sources.map(({ version, moving, staying }) => (
          <option key={version} value={version}>
            Now, on version {version} ({plural(moving + staying, "run")})
          </option>
        ))}
      </Select>
    ) : (
      `Now, on version ${from}`
    );
  return (
    <Dialog
      size="xl"
      title={runs.runId ? "Move this run to another version" : "Move runs to another version"}
      description="A live or failed run keeps its place, its data and its links, and goes on in the other version. You can move it back."
      footer={footer}
      onSubmit={() => isReady && mutation.mutate()}
      onOpenChange={onClose}
    >
      {listing.data && targets.length === 0 ? (
        <Callout>This pipeline has no other version. Publish your fix first.</Callout>
      ) : (
        <div className="grid gap-4 md:grid-cols-[18rem_minmax(0,1fr)]">
          <div className="flex flex-col gap-3">
            <Field label="Move to">
              <Select
                value={to}
                disabled={!mutation.isIdle}
                onChange={({ target }) => {
                  setChosen(Number(target.value));
                  setRemedies(NO_REMEDIES);
                }}
              >
                {targets.map((version) => (
                  <option key={version} value={version}>
                    Version {version} {version === newest && "(published)"}
                  </option>
                ))}
              </Select>
            </Field>
            {preview && files.to && <Effects changed={changed} preview={preview} file={files.to} />}
            <Refusals refusals={refusals} />
            {files.to && (
              <RemedyFields
                key={to}
                refusals={refusals}
                remedies={remedies}
                onChange={setRemedies}
                files={{ ...files, to: files.to }}
              />
            )}
          </div>
          {!preview || query.error ? (
            <Pending query={listing.error ? listing : query} />
          ) : from === undefined ? (
            <Callout className="self-end">No live or failed run that matches is on another version.</Callout>
          ) : (
            <MoveGraphs preview={preview} from={from} fromHeading={fromHeading} files={files} />
          )}
        </div>
      )}
    </Dialog>
  );
}
