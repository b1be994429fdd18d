import type { PipelineSummary } from "@signalbox/model/api";
import { useMutation } from "@tanstack/react-query";
import { Archive, ArchiveRestore, CopyPlus, Download, OctagonPause, Play } from "lucide-react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { useCan } from "../api/queries.ts";
import { downloadJson } from "../ui/download.ts";
import { MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import { createPipeline, giveTests, useCreation } from "./create-pipeline.ts";

const SWITCHES = {
  halt: { undo: "unhalt", done: "is halted. New runs are recorded as blocked; live runs go on." },
  unhalt: { undo: "halt", done: "starts runs again." },
  archive: { undo: "unarchive", done: "is archived. Its triggers are off; live runs go on." },
  unarchive: { undo: "archive", done: "is back from the archive." },
} as const;
type Switch = keyof typeof SWITCHES;

interface PipelineMenuItemsProps {
  pipeline: Pick<PipelineSummary, "id" | "name" | "version" | "halted" | "archived">;
  /** Saves what the server's draft lacks, before it is copied or exported. */
  beforeAction?: () => unknown;
}

export function PipelineMenuItems({ pipeline, beforeAction }: PipelineMenuItemsProps) {
  const { id, name, version, halted, archived } = pipeline;
  const params = { id };
  const [edits, operates] = [useCan("edit"), useCan("operate")];
  const duplicate = useCreation(async () => {
    await beforeAction?.();
    const { draft } = await api.request("GET /api/pipelines/:id", { params });
    const { scenarios } = await api.request("GET /api/pipelines/:id/scenarios", { params });
    return giveTests(await createPipeline({ ...draft, name: `${draft.name} (copy)` }), scenarios);
  });
  const exporting = useMutation({
    async mutationFn() {
      await beforeAction?.();
      downloadJson(`${id}.pipeline.json`, await api.request("GET /api/pipelines/:id/export", { params }));
    },
  });
  const throwSwitch = (action: Switch) =>
    api.request(`POST /api/pipelines/:id/${action}`, { params }).then(refreshShown);
  const switching = useMutation({
    mutationFn: throwSwitch,
    onSuccess(_, action) {
      const { done, undo } = SWITCHES[action];
      toast.success(`${name || id} ${done}`, {
        action: { label: "Undo", onClick: () => throwSwitch(undo).catch(toast.error) },
      });
    },
  });
  return (
    <>
      <MenuItem icon={CopyPlus} disabled={!edits} onSelect={() => duplicate.mutate()}>
        Duplicate
      </MenuItem>
      <MenuItem icon={Download} onSelect={() => exporting.mutate()}>
        Export
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        icon={halted ? Play : OctagonPause}
        disabled={!operates || (!version && !halted)}
        onSelect={() => switching.mutate(halted ? "unhalt" : "halt")}
      >
        {halted ? "Unhalt" : "Halt"}
      </MenuItem>
      <MenuItem
        icon={archived ? ArchiveRestore : Archive}
        disabled={!edits}
        onSelect={() => switching.mutate(archived ? "unarchive" : "archive")}
      >
        {archived ? "Unarchive" : "Archive"}
      </MenuItem>
    </>
  );
}
