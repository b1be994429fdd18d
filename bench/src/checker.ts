import type { PipelineFile } from "@signalbox/model";
import { checkPipeline, declarationsWith, NODE_DEFINITIONS } from "@signalbox/nodes";
import { type NodeSketches, ONE_DAY, sequence } from "@signalbox/testing/pipelines";
import { check, median, percentile } from "./measure.ts";
import { table } from "./table.ts";

const KEYSTROKES = 100;
const numbers = (...names: string[]) => names.map((name) => ({ name, type: "number" }));
const CALLEE = sequence({
  start: { type: "manual", params: numbers("amount"), returns: numbers("score") },
  done: { type: "finish", output: { score: 1 } },
});

/** Every node reads typed data, and every fifth calls one of 1,000 published pipelines. */
function typedPipeline(size: number): PipelineFile {
  const nodes: NodeSketches = { start: { type: "manual", params: numbers("amount", "order") } };
  for (let n = 0; n < size / 5; n++) {
    const key = "{{ start.payload.order }}";
    nodes[`hold${n}`] = { type: "long-wait", signal: "Paid", key, timeout: ONE_DAY, continueOnTimeout: true };
    nodes[`set${n}`] = { type: "set", values: { [`sum${n}`]: `{{ hold${n}.payload.amount + start.payload.amount }}` } };
    nodes[`call${n}`] = { type: "call-pipeline", pipeline: `p${n}`, payload: { amount: `{{ vars.sum${n} }}` } };
    nodes[`emit${n}`] = {
      type: "emit-signal",
      signal: "Paid",
      key,
      payload: { amount: `{{ call${n}.output.score }}` },
    };
    if (n > 0)
      nodes[`note${n}`] = { type: "set", values: { note: `Order {{ start.payload.order }}: {{ emit${n}.outcome }}` } };
  }
  return sequence(nodes);
}

export async function measureChecker(): Promise<void> {
  const signals = new Map([["Paid", { params: numbers("amount") }]]);
  const published = Array.from({ length: 1000 }, (_, n) => [`p${n}`, CALLEE] as const);
  const declarations = declarationsWith({ signals, models: new Map() }, published, NODE_DEFINITIONS);
  const row = table("Checking", "nodes", "first check, ms", "after a keystroke, ms", "p99, ms");
  for (const size of [250, 2500]) {
    let file = typedPipeline(size);
    const times = Array.from({ length: KEYSTROKES + 1 }, (_, typed) => {
      const config = { values: { sum0: `{{ hold0.payload.amount + ${typed} }}` } };
      file = { ...file, nodes: file.nodes.map((node) => (node.id === "set0" ? { ...node, config } : node)) };
      const began = performance.now();
      const problems = checkPipeline(file, declarations, NODE_DEFINITIONS);
      check(problems.length === 0, problems);
      return performance.now() - began;
    });
    const [first = 0, ...later] = times;
    row(file.nodes.length, first, median(later), percentile(later, 0.99));
  }
}
