import type { PipelineSummary } from "@signalbox/model/api";
import { Link, useNavigate } from "@tanstack/react-router";
import { Archive, CircleCheck, Ellipsis, History, OctagonPause, PencilLine } from "lucide-react";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { None } from "../ui/facts.tsx";
import { formatCount } from "../ui/format.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { type Column, ROW_TARGET } from "../ui/virtual-table.tsx";
import { PipelineMenuItems } from "./pipeline-actions.tsx";

function standingOf({ archived, halted, version }: PipelineSummary) {
  if (archived) return { icon: Archive, children: "Archived" };
  if (halted) return { icon: OctagonPause, tone: "warning", children: "Halted" } as const;
  return version
    ? ({ icon: CircleCheck, tone: "success", children: "Published" } as const)
    : { icon: PencilLine, children: "Draft" };
}

function RowMenu({ pipeline }: { pipeline: PipelineSummary }) {
  const navigate = useNavigate();
  return (
    <Menu
      trigger={
        <Button aria-label={`Actions for ${pipeline.name || pipeline.id}`} variant="ghost" size="sm" icon={Ellipsis} />
      }
    >
      <MenuItem icon={History} onSelect={() => navigate({ to: "/runs", search: { pipeline: pipeline.id } })}>
        See its runs
      </MenuItem>
      <PipelineMenuItems pipeline={pipeline} />
    </Menu>
  );
}

export const PIPELINE_COLUMNS: Column<PipelineSummary>[] = [
  {
    title: "Name",
    cell: ({ id, name, description }) => (
      <div className="py-2">
        <Link to="/pipelines/$id" params={{ id }} className="font-medium" {...ROW_TARGET}>
          {name || id}
        </Link>
        <p className="truncate pr-6 text-faint text-xs">{description || id}</p>
      </div>
    ),
  },
  { title: "Status", className: "w-28", cell: (pipeline) => <Badge {...standingOf(pipeline)} /> },
  {
    title: "Version",
    className: "w-32 max-lg:hidden",
    cell: ({ version, unpublishedChanges }) =>
      version ? (
        <span className="text-muted">
          v{version} {unpublishedChanges && <span title="The draft has changes that are not published">· edited</span>}
        </span>
      ) : (
        <None />
      ),
  },
  {
    title: "Live runs",
    className: "w-36 max-sm:hidden",
    cell: ({ id, active, queued }) =>
      active + queued === 0 ? (
        <None />
      ) : (
        <Link to="/runs" search={{ pipeline: id }} className="tabular-nums hover:underline">
          {formatCount(active)} {queued > 0 && <span className="text-muted">· {formatCount(queued)} queued</span>}
        </Link>
      ),
  },
  {
    title: "Edited",
    className: "w-28 max-md:hidden",
    cell: ({ updatedAt }) => <RelativeTime at={updatedAt} className="text-muted" />,
  },
  {
    title: "Actions",
    untitled: true,
    className: "w-16 text-clip text-right",
    cell: (pipeline) => <RowMenu pipeline={pipeline} />,
  },
];
