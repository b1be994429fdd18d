import { analyzeTemplate } from "@signalbox/expressions";
import { asObject } from "@signalbox/model";
import { NODE_DEFINITIONS, paramLists, templatesIn, valueAt, variablesOf, withValueAt } from "@signalbox/nodes";

const OTHER_TYPES = ["string", "number", "boolean"];

/** Drops a letter, doubles one, or adds one at the end. */
function misspelt(name, chance) {
  const at = chance.between(0, name.length - 1);
  const slips = [name.slice(0, at + 1) + name.slice(at), `${name}s`];
  return chance.pick(name.length > 3 ? [...slips, name.slice(0, at) + name.slice(at + 1)] : slips);
}

/** Each is what was changed, the path in the file, and the new value there. */
function* ofReads(node, path, chance) {
  for (const template of templatesIn(NODE_DEFINITIONS.get(node.type).fields, node.config ?? {})) {
    const { text } = template;
    for (const { from, to } of analyzeTemplate(text).expressions) {
      // Secrets and environment values are the server's, and no file declares them.
      for (const { 0: name, index } of text.slice(from, to).matchAll(/(?<=\w\.)(?<!secrets\.|env\.)\w+\b(?!\()/g)) {
        const changed = text.slice(0, from + index) + misspelt(name, chance) + text.slice(from + index + name.length);
        yield [`misspells ${name}`, [...path, ...template.path], changed];
      }
    }
  }
}

function* ofNames(fields, path, chance) {
  for (const name of Object.keys(fields)) {
    const { [name]: value, ...others } = fields;
    yield [`misspells ${name}`, path, { ...others, [misspelt(name, chance)]: value }];
  }
}

function* ofParams(params, path, chance) {
  for (const [index, { name, type }] of params.entries()) {
    yield [`drops ${name}`, [...path, index], undefined];
    yield [`renames ${name}`, [...path, index, "name"], misspelt(name, chance)];
    yield [`retypes ${name}`, [...path, index, "type"], chance.pick(OTHER_TYPES.filter((other) => other !== type))];
  }
}

function* changesOf(file, chance) {
  for (const [index, node] of file.nodes.entries()) {
    const config = ["nodes", index, "config"];
    yield* ofReads(node, config, chance);
    yield [`renames the node ${node.id}`, ["nodes", index, "id"], misspelt(node.id, chance)];
    for (const [field, params] of paramLists(node, NODE_DEFINITIONS))
      yield* ofParams(params, [...config, field], chance);
    yield* ofNames(variablesOf(node, NODE_DEFINITIONS), [...config, "values"], chance);
    yield* ofNames(node.config?.payload ?? {}, [...config, "payload"], chance);
    for (const name of Object.keys(asObject(node.config?.payload)))
      yield [`drops ${name}`, [...config, "payload", name], undefined];
    if (node.type === "call-pipeline") {
      yield ["misspells the pipeline", [...config, "pipeline"], misspelt(node.config.pipeline, chance)];
      yield ["drops the payload", [...config, "payload"], undefined];
    }
    for (const [row, { as }] of (node.config?.signals ?? []).entries())
      yield [`relabels ${as}`, [...config, "signals", row, "as"], misspelt(as, chance)];
  }
  for (const [name, { params }] of Object.entries(file.signals ?? {}))
    yield* ofParams(params, ["signals", name, "params"], chance);
  for (const name of Object.keys(file.models ?? {})) {
    const path = ["models", name, "schema", "properties"];
    yield* ofNames(valueAt(file, path), path, chance);
  }
}

/** The file with one slip each: a name misspelt, a parameter dropped or retyped, one side of something renamed. */
export const mutantsOf = (file, chance) =>
  [...changesOf(file, chance)].map(([what, path, value]) => ({
    what: `${path.join(".")}: ${what}`,
    file: withValueAt(file, path, value),
  }));
