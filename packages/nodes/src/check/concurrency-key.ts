import { analyzeTemplate, typedTemplate } from "@signalbox/expressions";
import { ENV } from "@signalbox/model";
import { inWords } from "../parts/spelling.ts";
import type { Graph } from "./graph.ts";
import { misreadsIn } from "./references.ts";

const LABEL = "The concurrency key, in the pipeline's settings,";

/** It is worked out before a run begins, so it can read only what starts one. */
export function checkConcurrencyKey(graph: Graph): void {
  const text = graph.file.settings?.concurrency?.key;
  if (text === undefined) return;
  const report = (code: string, words: string) => graph.report(code, null, `${LABEL} ${words}`, "concurrency.key");
  const names = new Set(graph.nodes.map(({ node }) => node.id));
  const triggers = graph.nodes.flatMap(({ node, definition }) =>
    definition?.trigger && definition.trigger.kind !== "handler" ? node.id : [],
  );
  const { expressions, references, errors } = analyzeTemplate(text, { names });
  const early = references.find(
    ({ path: [root, field] }) =>
      root === "vars" ||
      root === "secrets" ||
      (root === "run" && field === "id") ||
      (names.has(String(root)) && !triggers.includes(String(root))),
  );
  if (errors[0]) report("invalid-expression", `cannot be read: ${errors[0].message}`);
  else if (expressions.length === 0) {
    const example = `{{ ${triggers[0] ?? "start"}.payload.customer }}`;
    report("invalid-config", `is the same for every run. Write an expression, such as ${example}.`);
  } else if (early) {
    const readable = inWords([...triggers, "run.key", "run.metadata", ENV]);
    const name = early.path.slice(0, early.path[0] === "run" ? 2 : 1).join(".");
    report("unknown-reference", `reads ${name}, which is not known before a run begins. It can read ${readable}.`);
  } else {
    const [misread] = [...misreadsIn(graph, false, { references, text, typed: typedTemplate(text, { names }) })].filter(
      Boolean,
    );
    if (misread) report(misread.code, `reads ${misread.words}`);
  }
}
