import type { PipelineFile } from "@signalbox/model";
import { checkPipeline, declarationsWith, NODE_DEFINITIONS } from "@signalbox/nodes";
import { type NodeSketches, ONE_DAY, sequence } from "@signalbox/testing/pipelines";
import { check, median, milliseconds, percentile } from "./measure.ts";
import { startSignalbox } from "./signalbox.ts";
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

const PUBLISHES = 20;
const CALLERS_OF_EACH = 20;

/** A publish among 1,000 pipelines. Fifty of them are each called by twenty. */
export async function measurePublishing(): Promise<void> {
  const { server } = await startSignalbox();
  const { client } = server;
  try {
    const files = Array.from({ length: 1000 }, (_, n) => {
      const call = { type: "call-pipeline", pipeline: `p${n % (1000 / CALLERS_OF_EACH)}`, payload: { amount: 1 } };
      return { id: `p${n}`, file: n < 1000 / CALLERS_OF_EACH ? CALLEE : sequence({ call }) };
    });
    const body = { drafts: files, publish: files.map(({ id }) => ({ id })) };
    const row = table("Publishing among 1,000 pipelines", "change", "median, ms", "slowest, ms");
    const pushed = await milliseconds(() => client.request("POST /api/push", { body }));
    row("all 1,000 in one push", pushed, pushed);
    const changes: Record<string, (n: number) => PipelineFile> = {
      "its nodes": (n) => ({ ...CALLEE, name: `Version ${n}` }),
      "its parameters, so its callers are checked": (n) => {
        const params = [...numbers("amount"), { name: `more${n}`, type: "number", optional: true }];
        return sequence({
          start: { type: "manual", params, returns: numbers("score") },
          done: { type: "finish", output: { score: 1 } },
        });
      },
    };
    for (const [name, fileOf] of Object.entries(changes)) {
      const times = [];
      for (let n = 0; n < PUBLISHES; n++) {
        await client.saveDraft(`p${n}`, fileOf(n));
        times.push(await milliseconds(() => client.publish(`p${n}`)));
      }
      row(name, median(times), Math.max(...times));
    }
  } finally {
    await server.dispose();
  }
}
