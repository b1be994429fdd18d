import { type EdgeProps, getBezierPath, getSmoothStepPath } from "@xyflow/react";
import { memo } from "react";
import { CARD } from "./card-shape.ts";
import type { Wire } from "./flow-elements.ts";

const CLEARANCE = 28;

/** The height at which a wire that leads back runs: between its two cards if there is room, else above both. */
function returnLane({ sourceY, targetY, data }: EdgeProps<Wire>): number {
  const [sourceTop, targetTop] = [sourceY - (data?.sourceY ?? 0), targetY - (data?.targetY ?? 0)];
  const upperBottom = Math.min(sourceTop + (data?.sourceHeight ?? 0), targetTop + (data?.targetHeight ?? 0));
  const lowerTop = Math.max(sourceTop, targetTop);
  const gap = lowerTop - upperBottom;
  return gap >= CLEARANCE ? lowerTop - Math.min(CLEARANCE, gap / 2) : Math.min(sourceTop, targetTop) - CLEARANCE;
}

export const WireLine = memo(function WireLine(props: EdgeProps<Wire>) {
  const { data, sourceX, targetX, selected } = props;
  const leadsBack = targetX < sourceX && !data?.color;
  const lane = leadsBack ? returnLane(props) : 0;
  const [path] = leadsBack
    ? getSmoothStepPath({ ...props, centerY: lane, borderRadius: 12, offset: 16 })
    : getBezierPath(props);
  return (
    <g
      className="wire"
      data-look={data?.look}
      data-data={data?.color ? true : undefined}
      data-long={(data?.color && Math.abs(targetX - sourceX) > CARD.width) || undefined}
      data-back={leadsBack || undefined}
      data-selected={selected || undefined}
      style={{ color: data?.color }}
    >
      <path className="wire-reach" d={path} />
      <path className="wire-line" d={path} />
      {leadsBack && <path className="wire-arrow" d={`M${(sourceX + targetX) / 2 - 5} ${lane}l10 -6v12z`} />}
    </g>
  );
});
