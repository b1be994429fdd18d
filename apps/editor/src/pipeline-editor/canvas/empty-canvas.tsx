import { NodeIcon } from "../../graph/node-icon.tsx";
import { registry } from "../../graph/registry.ts";
import { Kbd } from "../../ui/kbd.tsx";
import { useAddNode } from "../add-node/use-add-node.ts";

const STARTS = [...registry.values()].filter(({ trigger }) => trigger?.invitation);

export function EmptyCanvas() {
  const addNode = useAddNode();
  return (
    <div className="pointer-events-none absolute inset-0 flex flex-col items-center justify-center gap-4 p-6 text-center">
      <h2 className="font-semibold text-lg">How does a run start?</h2>
      <div className="pointer-events-auto grid grid-cols-2 gap-2">
        {STARTS.map((definition) => (
          <button
            key={definition.type}
            type="button"
            className="flex h-12 items-center gap-2.5 rounded-lg border border-line-strong bg-raised pr-4 pl-2.5 font-medium shadow-card hover:bg-hover"
            onClick={() => addNode(definition, { at: { x: 0, y: 0 } })}
          >
            <NodeIcon type={definition.type} />
            {definition.trigger?.invitation}
          </button>
        ))}
      </div>
      <p className="text-muted">
        Or drag any node here, or press <Kbd>Tab</Kbd> to search.
      </p>
    </div>
  );
}
