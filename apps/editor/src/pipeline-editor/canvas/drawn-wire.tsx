import { type ConnectionLineComponentProps, getBezierPath, useConnection, useStore } from "@xyflow/react";
import { isData } from "../../graph/card-shape.ts";
import { typeColor } from "../../graph/type-color.ts";
import { useEditor } from "../draft/hooks.ts";
import { findPin, wireRefusal } from "../draft/wire-rules.ts";

/** The wire that is being drawn. */
export function DrawnWire({ fromHandle, connectionStatus, toHandle, ...ends }: ConnectionLineComponentProps) {
  const from = findPin(useEditor(), fromHandle.nodeId, fromHandle.id);
  const [path] = getBezierPath({
    sourceX: ends.fromX,
    sourceY: ends.fromY,
    sourcePosition: ends.fromPosition,
    targetX: ends.toX,
    targetY: ends.toY,
    targetPosition: ends.toPosition,
  });
  const isRefused = connectionStatus === "invalid" && toHandle?.nodeId !== fromHandle.nodeId;
  const color = isRefused
    ? "var(--color-danger)"
    : from && isData(from.pin)
      ? typeColor(from.pin.type)
      : "var(--color-accent)";
  return <path d={path} fill="none" stroke={color} strokeWidth={2} strokeDasharray={isRefused ? "4 4" : undefined} />;
}

/** Says why the pin under the pointer would refuse the wire, before it is let go. */
export function WireHint() {
  const editor = useEditor();
  const { fromHandle, toHandle, pointer } = useConnection();
  const width = useStore((state) => state.width);
  const from = fromHandle && findPin(editor, fromHandle.nodeId, fromHandle.id);
  const to = toHandle && findPin(editor, toHandle.nodeId, toHandle.id);
  const refusal = from && to && from.node !== to.node && wireRefusal(from, to);
  if (!refusal || !pointer) return null;
  return (
    <p
      className="pointer-events-none absolute z-20 w-max max-w-72 rounded-md border border-danger/40 bg-danger-soft px-2.5 py-1.5 text-danger text-xs shadow-pop"
      style={{ left: Math.min(pointer.x + 12, width - 296), top: pointer.y + 16 }}
    >
      {refusal}
    </p>
  );
}
