import { distance } from "fastest-levenshtein";
import { variablesOf } from "../graph/facts.ts";
import type { Graph } from "./graph.ts";

/** Shorter names, and names with numbers, often differ by one character on purpose. */
const isWord = (name: string) => /^\D{5,}$/.test(name);

/** A variable that nothing reads, one letter away from one that is read, was meant to be that one. */
export function checkVariableNames(graph: Graph): void {
  const paths = graph.nodes.flatMap(({ templates }) => [...templates.values()].flatMap(({ references }) => references));
  const read = new Set(paths.flatMap(({ path: [root, name] }) => (root === "vars" ? [name?.toString()] : [])));
  if (read.has(undefined)) return;
  const setters = graph.nodes.flatMap(({ node, definition }) =>
    definition?.variablesField
      ? { node, field: definition.variablesField, values: variablesOf(node, graph.registry) }
      : [],
  );
  const used = new Set(
    setters.flatMap(({ values }) => Object.keys(values).filter((name) => read.has(name) && isWord(name))),
  );
  for (const { node, field, values } of setters) {
    for (const [name, value] of Object.entries(values)) {
      const meant = !read.has(name) && isWord(name) && graph.closest(name, used);
      if (!meant || Object.hasOwn(values, meant) || distance(name, meant) > 1) continue;
      const edits = [
        { node: node.id, path: [field, meant], value },
        { node: node.id, path: [field, name] },
      ];
      const message = `It sets the variable "${name}", which nothing reads. Did you mean "${meant}"?`;
      graph.report("undeclared-field", node.id, message, `${field}.${name}`, [
        { label: `Rename to "${meant}"`, edits },
      ]);
    }
  }
}
