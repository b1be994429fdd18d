import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { NodeIcon } from "../../graph/node-icon.tsx";
import { Kbd } from "../../ui/kbd.tsx";
import { useAddNode } from "../add-node/use-add-node.ts";

const STARTS = [
  { type: "manual", label: "By hand or API" },
  { type: "webhook", label: "On a web request" },
  { type: "receive-signal", label: "On a signal" },
  { type: "schedule", label: "On a timetable" },
];

export function EmptyCanvas() {
  const addNode = useAddNode();
  function start(type: string) {
    const definition = NODE_DEFINITIONS.get(type);
    if (definition) addNode(definition, { at: { x: 0, y: 0 } });
  }
  return (
    <div className="pointer-events-none absolute inset-0 flex flex-col items-center justify-center gap-4 p-6 text-center">
      <h2 className="font-semibold text-lg">How does a run start?</h2>
      <div className="pointer-events-auto grid grid-cols-2 gap-2">
        {STARTS.map(({ type, label }) => (
          <button
            key={type}
            type="button"
            className="flex h-12 items-center gap-2.5 rounded-lg border border-line-strong bg-raised pr-4 pl-2.5 font-medium shadow-card hover:bg-hover"
            onClick={() => start(type)}
          >
            <NodeIcon type={type} />
            {label}
          </button>
        ))}
      </div>
      <p className="text-muted">
        Or drag any node here, or press <Kbd>Tab</Kbd> to search.
      </p>
    </div>
  );
}
