import { typeLabel } from "@signalbox/nodes";
import { Handle, type NodeProps, Position } from "@xyflow/react";
import { createContext, memo, use } from "react";
import { CardBadges } from "./card-badges.tsx";
import { CARD, type CardPin, type CardShape, isData, isSource, partText } from "./card-shape.ts";
import type { CardNode } from "./flow-elements.ts";
import { NodeIcon } from "./node-icon.tsx";
import { typeColor } from "./type-color.ts";

/** True when the view is so far out that a card shows only what could still be read. */
export const FarContext = createContext(false);

const ROW_WIDTH = CARD.width - 32;
const CHARACTER_WIDTH = 7.5;

/** A label has its row to itself, but for what the label across needs, which is at most half. */
function labelRoom(pin: CardPin, pins: CardPin[]): number {
  const across = pins.find((other) => other.y === pin.y && other !== pin);
  return ROW_WIDTH - Math.min(ROW_WIDTH / 2, (across?.label.length ?? 0) * CHARACTER_WIDTH);
}

function Pin({ pin, room, connectable }: { pin: CardPin; room: number; connectable: boolean }) {
  const isPlain = pin.y < CARD.header;
  const color = isData(pin) ? typeColor(pin.type) : undefined;
  return (
    <Handle
      id={pin.id}
      type={isSource(pin) ? "source" : "target"}
      position={isSource(pin) ? Position.Right : Position.Left}
      isConnectable={connectable}
      className="pin"
      data-kind={pin.kind}
      data-wired={pin.wired || undefined}
      title={isData(pin) ? `${pin.label}: ${typeLabel(pin.type)}` : pin.label}
      style={{ top: pin.y, color }}
    >
      {!isPlain && <span style={{ maxWidth: room }}>{pin.label}</span>}
    </Handle>
  );
}

function Summary({ shape: { summary, summaryLines } }: { shape: CardShape }) {
  if (summaryLines === 0) return null;
  return (
    <p className="card-summary" style={{ WebkitLineClamp: summaryLines }} title={summary.map(partText).join("")}>
      {summary.map((part, index) => {
        const Tag = typeof part === "string" ? "span" : "strong" in part ? "strong" : "code";
        // An amount stays on one line with its unit.
        return <Tag key={index}>{partText(part).replace(/^([\d.]+) /, "$1\u00a0")}</Tag>;
      })}
    </p>
  );
}

interface FaceProps {
  id: string;
  data: CardNode["data"];
  connectable: boolean;
}

const Face = memo(function Face({ id, data, connectable }: FaceProps) {
  const { shape, mark, dimmed, problems } = data;
  const { definition } = shape;
  const far = use(FarContext);
  return (
    <div
      className="card"
      data-family={definition?.family}
      data-state={mark?.state}
      data-undoes={data.undoes || undefined}
      data-dimmed={dimmed || undefined}
      data-problem={problems ? true : undefined}
      data-far={far || undefined}
    >
      {far ? (
        shape.title === definition?.title ? (
          id
        ) : (
          shape.title
        )
      ) : (
        <>
          <div className="card-header" style={{ height: shape.headerHeight }}>
            <NodeIcon type={definition?.type ?? ""} />
            <div>
              <div className="card-title" title={shape.title}>
                {shape.title}
              </div>
              <div className="card-name" title={definition?.title}>
                {id}
              </div>
            </div>
          </div>
          <Summary shape={shape} />
          {shape.height > shape.rowsTop && <div className="card-rows" style={{ top: shape.rowsTop }} />}
          {shape.pins.map((pin) => (
            <Pin key={pin.id} pin={pin} room={labelRoom(pin, shape.pins)} connectable={connectable} />
          ))}
          <CardBadges {...data} />
        </>
      )}
    </div>
  );
});

export const Card = ({ id, data, isConnectable }: NodeProps<CardNode>) => (
  <Face id={id} data={data} connectable={isConnectable} />
);
