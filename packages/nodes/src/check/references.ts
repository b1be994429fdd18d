// Every name that an expression reads must exist: a node, one of its outputs, and each field of a declared type.
import { type FieldRead, renameReferences, soleType, withReadsRenamed } from "@signalbox/expressions";
import { asObject, ENV, type Fix, RESERVED_NODE_IDS } from "@signalbox/model";
import { labelAt } from "../config/shape.ts";
import { declaredFields, typeLabel } from "../graph/types.ts";
import { closestName, inWords } from "../parts/spelling.ts";
import { rowsOf } from "../parts/written.ts";
import type { Graph } from "./graph.ts";
import type { CheckedTemplate, NodeFacts } from "./node-facts.ts";

const TIMEOUT_OUTPUTS = ["timedOut", "winner"];
/** Each fix holds the whole text, so more than these of one text would cost the square of its length. */
const MOST_FAULTS = 10;
/** With no more fields than this to choose from, each is offered. */
const MOST_OFFERED = 3;

interface Misread {
  code: string;
  /** What follows "… reads". */
  words: string;
  /** By the name that it could read instead, the text that does. */
  rewritten?: [name: string, text: string][];
  fixes?: Fix[];
}

function rootMisread(graph: Graph, readsSecrets: boolean, root: string, text: string): Misread | undefined {
  if (root === "vars" || root === "run" || root === ENV || graph.has(root)) return undefined;
  const code = "unknown-reference";
  if (root === "secrets") {
    if (readsSecrets) return undefined;
    const allowed = [...graph.registry.values()].filter((definition) => definition.readsSecrets);
    const words = `secrets, which would then show in the run's history. Read them only in ${allowed.map(({ title }) => title).join(", ")}.`;
    return { code, words };
  }
  const meant = graph.guess(root) ?? closestName(root, [...RESERVED_NODE_IDS, ENV]);
  const advice = meant ? `Did you mean "${meant}"?` : `Start with a node's name, or for a variable write vars.${root}.`;
  const rewritten: Misread["rewritten"] = meant
    ? [[meant, String(renameReferences(text, new Map([[root, meant]])))]]
    : [];
  return { code, words: `"${root}", but no node has that name. ${advice}`, rewritten };
}

function isDeclared({ owner, name }: FieldRead): boolean {
  if (Object.hasOwn(asObject(owner.properties), name)) return true;
  const kind = soleType(owner);
  return (kind === "array" || kind === "string") && /^(\d+|length)$/.test(name);
}

/** If the payload is that of the pipeline's own parameters, the name can be made one of them. */
function addingParameter(graph: Graph, { ownerPath: [root, ...steps] = [], name }: FieldRead): Fix[] {
  const start = graph.sound(String(root));
  const field = start?.definition?.trigger?.paramsField;
  if (!start || field === undefined || steps.join() !== "payload") return [];
  const path = [field, rowsOf(start.node.config?.[field]).length];
  return [{ label: "Add the parameter", edits: [{ node: start.node.id, path, value: { name, type: "any" } }] }];
}

/** `reads` are all those of one name from one value. */
function fieldMisread(graph: Graph, reads: [FieldRead, ...FieldRead[]], text: string): Misread | undefined {
  const [read] = reads;
  const { name, owner, ownerText, ownerPath } = read;
  const fields = declaredFields(owner);
  if (fields?.names.includes(name)) return undefined;
  const meant = fields && graph.closest(name, fields.names);
  if (!fields || (!fields.areAll && meant === undefined)) return undefined;
  const { names } = fields;
  const isObject = owner.properties !== undefined;
  const offered = meant !== undefined ? [meant] : isObject && names.length <= MOST_OFFERED ? names : [];
  const rewritten = offered.map((other): [string, string] => [other, withReadsRenamed(text, reads, other)]);
  const advice = (kind: string, otherwise: string) =>
    meant !== undefined
      ? `Did you mean "${meant}"?`
      : names.length > 0 && isObject
        ? `${kind} are ${inWords(names)}.`
        : otherwise;

  const root = ownerPath?.length === 1 ? ownerPath[0] : undefined;
  if (root === "vars") {
    const words = `the variable "${name}", which no node sets. ${advice("The variables", "Set it in a Set Variables node.")}`;
    return { code: "undeclared-field", words, rewritten };
  }
  if (root !== undefined) {
    const words = `"${name}", which "${root}" does not have. ${advice(root === "run" ? "Its fields" : "Its outputs", "It has no outputs.")}`;
    return { code: "unknown-reference", words, rewritten };
  }
  const words = `"${name}", which ${ownerText} does not ${isObject ? "declare" : "have"}. ${advice("Its fields", `Its type is ${typeLabel(owner)}.`)}`;
  return { code: "undeclared-field", words, rewritten, fixes: addingParameter(graph, read) };
}

export function* misreadsIn(
  graph: Graph,
  readsSecrets: boolean,
  { references, typed, text }: Pick<CheckedTemplate, "references" | "typed" | "text">,
) {
  for (const root of new Set(references.map(({ path }) => String(path[0]))))
    yield rootMisread(graph, readsSecrets, root, text);
  const alike = new Map<string, [FieldRead, ...FieldRead[]]>();
  for (const read of typed.reads(graph.typing.typeOf)) {
    if (isDeclared(read)) continue;
    const place = `${read.ownerText} ${read.name}`;
    if (!alike.get(place)?.push(read)) alike.set(place, [read]);
  }
  for (const reads of alike.values()) yield fieldMisread(graph, reads, text);
}

export function checkReferences(graph: Graph, reader: NodeFacts): void {
  const node = reader.node.id;
  for (const template of reader.templates.values()) {
    if (template.error) continue;
    const { path, field } = template;
    let faults = 0;
    for (const misread of misreadsIn(graph, reader.definition?.readsSecrets ?? false, template)) {
      if (!misread) continue;
      const { code, words, rewritten = [], fixes = [] } = misread;
      const corrections = rewritten.map(([name, value]) => ({
        label: `Use "${name}"`,
        edits: [{ node, path: [...path], value }],
      }));
      graph.report(code, node, `${labelAt(reader.definition?.fields ?? {}, path)} reads ${words}`, field, [
        ...corrections,
        ...fixes,
      ]);
      if (++faults === MOST_FAULTS) break;
    }
  }
}

/** The nodes whose timeout some expression reads, or meant to. */
export function timeoutsRead(graph: Graph): Set<string> {
  const read = new Set<string>();
  for (const { references, error, text } of graph.nodes.flatMap(({ templates }) => [...templates.values()])) {
    if (error) {
      for (const [, id = ""] of text.matchAll(/(?<![\w$])([\w$]+)\??\.(?:timedOut|winner)/g)) read.add(id);
      continue;
    }
    for (const {
      path: [root, output],
    } of references) {
      if (output !== undefined && !closestName(String(output), TIMEOUT_OUTPUTS)) continue;
      const id = String(root);
      read.add(graph.has(id) || RESERVED_NODE_IDS.includes(id) ? id : (graph.guess(id) ?? id));
    }
  }
  return read;
}
