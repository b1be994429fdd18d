import { useReactFlow, useStore, useStoreApi } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { IconButton } from "../ui/button.tsx";
import type { CanvasNode, Wire } from "./flow-elements.ts";
import { fittingViewport } from "./viewport.ts";

/** `fitSoon` waits until React Flow has the edit that was just made. */
export type Zooming = Record<"in" | "out" | "fit" | "fitSoon", () => void>;

export function useZooming(): Zooming {
  const flow = useReactFlow<CanvasNode, Wire>();
  const store = useStoreApi<CanvasNode, Wire>();
  return useMemo(() => {
    const fit = () => void flow.setViewport(fittingViewport(store.getState().nodes, store.getState()));
    return {
      in: () => void flow.zoomIn(),
      out: () => void flow.zoomOut(),
      fit,
      fitSoon: () => void requestAnimationFrame(fit),
    };
  }, [flow, store]);
}

export const TOOLBAR = "absolute z-10 flex items-center gap-0.5 rounded-lg border bg-raised p-0.5 shadow-card";

function ZoomLevel() {
  const percent = useStore(({ transform }) => Math.round(transform[2] * 100));
  const { zoomTo } = useReactFlow();
  return (
    <button
      type="button"
      title="Zoom to 100%"
      className="h-7 w-10 rounded-md text-muted text-xs tabular-nums hover:bg-hover"
      onClick={() => zoomTo(1)}
    >
      {percent}%
    </button>
  );
}

export function ZoomControls({ children }: { children?: ReactNode }) {
  const zoom = useZooming();
  return (
    <div className={`${TOOLBAR} bottom-3 left-3`}>
      <IconButton repeats size="sm" label="Zoom out" icon={Minus} onClick={zoom.out} />
      <ZoomLevel />
      <IconButton repeats size="sm" label="Zoom in" icon={Plus} onClick={zoom.in} />
      <IconButton repeats size="sm" label="Fit view" icon={Maximize} onClick={zoom.fit} />
      {children}
    </div>
  );
}
