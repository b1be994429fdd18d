import { type EdgeProps, getBezierPath } from "@xyflow/react";
import { memo } from "react";
import { detourPath, laneAbove } from "./detour.ts";
import type { Wire } from "./flow-elements.ts";

/** A tag fits in the gap between two columns of cards. */
const TAG = { characters: 8, padding: 4, stem: 6 };
const widthOf = (character: string) => (/[ijlrtf]/.test(character) ? 4.2 : /[mwA-Z…]/.test(character) ? 10.5 : 7.3);

/** The name of the node that a value comes from, beside the pin that takes it. */
function SourceTag({ source, targetX, targetY }: EdgeProps<Wire>) {
  const text = source.length > TAG.characters ? `${source.slice(0, TAG.characters - 1)}…` : source;
  const width = [...text].reduce((sum, character) => sum + widthOf(character), 2 * TAG.padding);
  return (
    <g className="wire-tag" transform={`translate(${targetX - TAG.stem} ${targetY})`}>
      <path d={`M0 0h${TAG.stem}`} />
      <rect x={-width} y={-9} width={width} height={18} rx={4} />
      <text x={-width / 2} y={4.5}>
        {text}
      </text>
    </g>
  );
}

export const WireLine = memo(function WireLine(props: EdgeProps<Wire>) {
  const { data, sourceX, sourceY, targetX, targetY, selected } = props;
  const leadsBack = targetX < sourceX && !data?.color;
  const isLong = data?.long === true;
  const isFolded = isLong && !selected && data.look !== "related";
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
      data-undoes={data?.undoes || undefined}
      data-long={isLong || undefined}
      data-folded={isFolded || undefined}
      data-back={leadsBack || undefined}
      data-selected={selected || undefined}
      style={{ color: data?.color }}
    >
      {!isFolded && <path className="wire-reach" d={path} />}
      <path className="wire-line" d={path} />
      {isLong && <SourceTag {...props} />}
      {leadsBack && <path className="wire-arrow" d={`M${(sourceX + targetX) / 2 - 5} ${lane}l10 -6v12z`} />}
    </g>
  );
});
