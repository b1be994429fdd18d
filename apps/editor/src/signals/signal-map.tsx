import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { LogIn, Radio, TriangleAlert, Waypoints, Workflow } from "lucide-react";
import { useMemo, useState } from "react";
import { routeQuery } from "../api/route-query.ts";
import type { Point } from "../graph/wiring.ts";
import { cn } from "../ui/cn.ts";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { formatCount, plural } from "../ui/format.ts";
import { Toolbar } from "../ui/page.tsx";
import { useFilters } from "../ui/use-filters.ts";
import {
  around,
  BOX,
  type Box,
  boxesAndLines,
  firingsOf,
  gapOf,
  type Line,
  layOut,
  type MappedSignal,
} from "./map-layout.ts";
import { SignalFilter } from "./signal-filters.tsx";

export function SignalMap() {
  const [{ signal }] = useFilters("/signals");
  const query = useQuery(routeQuery("GET /api/signal-map"));
  if (!query.data) return <Pending query={query} />;
  const signals = signal === undefined ? query.data.signals : around(signal, query.data.signals);
  const { boxes, lines } = boxesAndLines(signals);
  const [unheard, unsent] = [signals.filter((one) => one.unheard), signals.filter((one) => one.unsent)];
  return (
    <>
      <Toolbar>
        <SignalFilter />
        <p className="ml-auto flex gap-4 text-muted text-xs *:flex *:items-center *:gap-1.5 **:[svg]:size-3.5">
          {unheard.length > 0 && (
            <span>
              <TriangleAlert className="text-warning" /> {formatCount(unheard.length)} that nobody listens to
            </span>
          )}
          {unsent.length > 0 && (
            <span>
              <LogIn className="text-signal" /> {formatCount(unsent.length)} that must come from outside
            </span>
          )}
        </p>
      </Toolbar>
      {boxes.length > 0 ? (
        <Drawing boxes={boxes} lines={lines} />
      ) : (
        <EmptyState icon={Waypoints} title="Nothing to draw yet">
          Publish a pipeline that emits or waits for {signal ?? "a signal"}, and the map shows who talks to whom.
        </EmptyState>
      )}
    </>
  );
}

/** Runs level out of one point and into the next, as the wires of a pipeline do. */
function curve(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const before = points[index - 1];
      return before ? `C${(before.x + x) / 2},${before.y} ${(before.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join("");
}

function Drawing({ boxes, lines }: { boxes: Box[]; lines: Line[] }) {
  const [focus, setFocus] = useState<string>();
  // Counts change all the time, and the drawing must not be laid out again for them.
  const shape = JSON.stringify([boxes.map(({ id }) => id), lines.map(({ id, from, to }) => ({ id, from, to }))]);
  const { width, height, centres, paths } = useMemo(
    () => layOut(...(JSON.parse(shape) as Parameters<typeof layOut>)),
    [shape],
  );
  const place = (id: string) => ({ left: centres.get(id)?.x, top: centres.get(id)?.y });
  return (
    <section aria-label="Signal map" className="flex min-h-0 flex-1 overflow-auto bg-canvas">
      <div className="relative m-auto shrink-0" style={{ width, height }}>
        <svg aria-hidden width={width} height={height} className="absolute">
          <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0,0 8,4 0,8z" fill="context-stroke" />
          </marker>
          {lines.map(({ id, from, to }) => (
            <path
              key={id}
              d={curve(paths.get(id) ?? [])}
              markerEnd="url(#arrow)"
              strokeWidth={1.5}
              className={cn("fill-none", focus === from || focus === to ? "stroke-accent" : "stroke-faint/60")}
            />
          ))}
        </svg>
        {lines.map(({ id, verbs, parked }) => (
          <span
            key={id}
            style={place(id)}
            className={cn(
              "absolute -translate-1/2 whitespace-nowrap rounded-full px-1.5 text-2xs",
              parked > 0 ? "bg-warning-soft font-medium text-warning" : "bg-canvas text-faint",
            )}
          >
            {parked > 0 ? `${formatCount(parked)} parked` : verbs[0]}
          </span>
        ))}
        {boxes.map((box) => (
          <div
            key={box.id}
            style={{ ...place(box.id), ...BOX }}
            className="absolute -translate-1/2"
            onPointerEnter={() => setFocus(box.id)}
            onPointerLeave={() => setFocus(undefined)}
          >
            {"signal" in box ? <SignalBox signal={box.signal} /> : <PipelineBox id={box.pipeline} name={box.name} />}
          </div>
        ))}
      </div>
    </section>
  );
}

const BOX_LOOK = "flex size-full items-center gap-2.5 border bg-raised shadow-card hover:border-accent";

function PipelineBox({ id, name }: { id: string; name: string }) {
  return (
    <Link
      to="/pipelines/$id"
      params={{ id }}
      title={name}
      className={cn(BOX_LOOK, "rounded-lg border-line-strong px-3")}
    >
      <Workflow className="box-content size-4 shrink-0 rounded-md bg-logic-soft p-1.5 text-logic" />
      <span className="wrap-anywhere line-clamp-2 font-medium leading-4.5">{name}</span>
    </Link>
  );
}

function SignalBox({ signal }: { signal: MappedSignal }) {
  const { name, saved, uses, unheard, unsent } = signal;
  const gap = gapOf(signal);
  const Icon = unheard ? TriangleAlert : unsent ? LogIn : Radio;
  return (
    <Link
      to="/signals"
      search={{ signal: name }}
      title={name}
      className={cn(
        BOX_LOOK,
        "rounded-full pr-4 pl-3",
        gap && "border-dashed",
        unheard ? "border-warning" : "border-signal/50",
      )}
    >
      <Icon
        className={cn(
          "box-content size-4 shrink-0 rounded-full p-1.5",
          unheard ? "bg-warning-soft text-warning" : "bg-signal-soft text-signal",
        )}
      />
      <span className="flex min-w-0 flex-col text-2xs leading-3.5 *:truncate">
        <span className="font-medium text-sm leading-4.5">{name}</span>
        <span className="text-muted">
          {plural(firingsOf(signal), "firing")}
          {saved > 0 && ` · ${formatCount(saved)} saved`}
        </span>
        {gap && <span className={unheard ? "text-warning" : "text-signal"}>{gap}</span>}
      </span>
      <span className="sr-only">
        {uses.map(({ pipelineName, role }) => `${pipelineName} ${role === "emit" ? "emits" : "listens to"} it. `)}
      </span>
    </Link>
  );
}
