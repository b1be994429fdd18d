import { type EdgeProps, getBezierPath } from "@xyflow/react";
import { memo } from "react";
import { CARD } from "./card-shape.ts";
import { detourPath, laneAbove } from "./detour.ts";
import type { Wire } from "./flow-elements.ts";

export const WireLine = memo(function WireLine(props: EdgeProps<Wire>) {
  const { data, sourceX, sourceY, targetX, targetY, selected } = props;
  const leadsBack = targetX < sourceX && !data?.color;
  const above = () => laneAbove(sourceY - (data?.sourceY ?? 0), targetY - (data?.targetY ?? 0));
  const lane = data?.lane ?? (leadsBack ? above() : undefined);
  const path =
    lane === undefined
      ? getBezierPath(props)[0]
      : detourPath({ x: sourceX, y: sourceY }, { x: targetX, y: targetY }, lane, data?.sidestep);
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
