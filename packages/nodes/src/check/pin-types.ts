import { inferType, typeAtPath } from "@signalbox/expressions";
import { isJsonObject, type Json, type JsonSchema, type Problem } from "@signalbox/model";
import { labelAt } from "../config/shape.ts";
import type { DataPin } from "../definition.ts";
import { wireFault } from "../graph/types.ts";
import { listOf, objectOf } from "../parts/pins.ts";
import { type Path, valueAt } from "../parts/written.ts";
import type { Graph } from "./graph.ts";
import type { CheckedTemplate, NodeFacts } from "./node-facts.ts";

function templateType(graph: Graph, { wire, text, error }: CheckedTemplate): JsonSchema {
  if (error) return {};
  if (wire) return typeAtPath(graph.typeOf(wire[0] ?? "") ?? {}, wire.slice(1));
  // Of a computed value only the kind is sure, and a computed number may well be whole.
  const { type } = inferType(text, graph.typeOf);
  return typeof type === "string" ? { type: type === "number" ? "integer" : type } : {};
}

function writtenType(graph: Graph, facts: NodeFacts, value: Json | undefined, path: Path): JsonSchema {
  const template = facts.templates.get(path.join("."));
  if (template) return templateType(graph, template);
  if (value === undefined || value === null) return {};
  if (Array.isArray(value)) return listOf(writtenType(graph, facts, value[0], [...path, 0]));
  if (!isJsonObject(value)) return { type: Number.isInteger(value) ? "integer" : typeof value };
  const fields = Object.entries(value).map(([name, part]) => [name, writtenType(graph, facts, part, [...path, name])]);
  return objectOf(Object.fromEntries(fields));
}

/** The type of what a pin is given. Other than a wire, only a parameter's value is judged: the schema does the rest. */
function givenType(graph: Graph, facts: NodeFacts, { path }: DataPin): JsonSchema {
  const template = facts.templates.get(path.join("."));
  if (template?.wire) return templateType(graph, template);
  if (path[0] !== "payload") return {};
  const whole = facts.templates.get("payload");
  if (whole) return whole.wire ? typeAtPath(templateType(graph, whole), path.slice(1)) : {};
  return writtenType(graph, facts, valueAt(facts.node.config ?? {}, path), path);
}

function typeProblems(graph: Graph, facts: NodeFacts): Problem[] {
  const { node, definition, templates } = facts;
  const problems: Problem[] = [];
  if (!definition) return problems;
  const check = (path: Path, given: JsonSchema, wanted: JsonSchema) => {
    const fault = wireFault(given, wanted);
    if (!fault) return;
    const message = `${labelAt(definition.fields, path)}: ${fault} Wire another value to it, or convert this one in an expression.`;
    problems.push({ code: "type-mismatch", node: node.id, message, field: path.join(".") });
  };
  for (const pin of definition.inputs(node.config ?? {}, graph.declarations)) {
    if (pin.type.type !== undefined) check(pin.path, givenType(graph, facts, pin), pin.type);
  }
  for (const template of templates.values()) {
    if (template.wire && template.wanted)
      check(template.path, templateType(graph, template), { type: template.wanted });
  }
  return problems;
}

export function checkPinTypes(graph: Graph, facts: NodeFacts): void {
  let verdict = graph.typing.verdicts.get(facts);
  if (!verdict?.sources.every(([id, type]) => graph.typeOf(id) === type)) {
    const roots = [...facts.templates.values()].flatMap(({ references }) => references.map(([root]) => String(root)));
    verdict = { sources: roots.map((id) => [id, graph.typeOf(id)]), problems: typeProblems(graph, facts) };
    graph.typing.verdicts.set(facts, verdict);
  }
  for (const problem of verdict.problems) graph.problems.push(problem);
}
