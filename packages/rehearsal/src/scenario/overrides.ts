import type { NodeAdapter } from "@signalbox/engine";
import { Fault, ownField, type PipelineFile } from "@signalbox/model";
import type { NodeDefinition } from "@signalbox/nodes";
import type { Mock } from "../in-memory/steps.ts";
import type { Scenario } from "./scenario.ts";

function takingPins(definition: NodeDefinition, pins: string[]): NodeDefinition {
  const { run } = definition as Required<NodeDefinition>;
  return { ...definition, run: (...args) => (pins.length > 0 ? { do: "next", pin: pins.shift() } : run(...args)) };
}

/** The signal is still emitted, or the row changed, but the node goes on at once, with this in place of what came of it. */
function withResult(definition: NodeDefinition, { outputs, error }: Mock): NodeDefinition {
  const { resume } = definition as Required<NodeDefinition>;
  return {
    ...definition,
    resume(config, resumption, context) {
      if (error) throw new Fault(error.code, error.message);
      const real = resume({ ...config, waitForCompletion: false }, resumption, context);
      return real.do === "next" ? { ...real, outputs: { ...real.outputs, ...outputs } } : real;
    },
  };
}

/** Makes the tested pipeline's If, Switch, Emit Signal and Table nodes do as a test says. */
export function overriding(file: PipelineFile, { assume, mocks }: Pick<Scenario, "assume" | "mocks">): NodeAdapter {
  const own = new Set(file.nodes.map((node) => JSON.stringify(node)));
  return (node, written) => {
    if (!own.has(JSON.stringify(written))) return node;
    const [pins, mock] = [ownField(assume, node.id), ownField(mocks, node.id)];
    if (pins && node.definition.run) return { ...node, definition: takingPins(node.definition, [...pins]) };
    const { does } = node.definition;
    return mock && (does === "emit" || does === "row")
      ? { ...node, definition: withResult(node.definition, mock) }
      : node;
  };
}
