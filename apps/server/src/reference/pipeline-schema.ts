import { type JsonObject, nodeSchema, pipelineFileSchema } from "@signalbox/model";
import { type Fields, NODE_DEFINITIONS, type NodeDefinition } from "@signalbox/nodes";
import { asSchema, type Schema, toSchema } from "./json-schema.ts";

const EXPRESSION: Schema = { type: "string", pattern: "\\{\\{", description: "An {{ expression }}." };

/** A definition's schema describes the evaluated config. In a file, any part of it may be an expression. */
function asWritten(schema: Schema, fields: Fields = {}): Schema {
  const written = { ...schema };
  if (schema.properties) {
    const properties = Object.entries(schema.properties).map(([name, part]) => {
      const { control, label, help, literal } = fields[name] ?? {};
      const inner = control && "fields" in control ? control.fields : undefined;
      const value = literal ? asSchema(part) : orExpression(part, inner);
      return [name, { ...value, title: label, description: help }];
    });
    written.properties = Object.fromEntries(properties);
  }
  if (asSchema(schema.items)) written.items = orExpression(schema.items, fields);
  if (asSchema(schema.additionalProperties)) written.additionalProperties = orExpression(schema.additionalProperties);
  if (schema.anyOf) written.anyOf = schema.anyOf.map((option) => asWritten(option, fields));
  return written;
}

function orExpression(part: unknown, fields?: Fields): Schema {
  const schema = asSchema(part) ?? {};
  if (Object.keys(schema).length === 0) return schema;
  return { anyOf: [asWritten(schema, fields), { $ref: "#/$defs/expression" }] };
}

function configRule({ type, title, help, schema, fields }: NodeDefinition): Schema {
  const config = { title, description: help, ...asWritten(toSchema(schema), fields) };
  const applies = { properties: { type: { const: type } }, required: ["type"] };
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
  return { if: applies, then: { properties: { config }, required: config.required?.length ? ["config"] : [] } };
}

const node = toSchema(nodeSchema);

/** For completion and checks in text editors. */
export const PIPELINE_SCHEMA = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "Signalbox pipeline file",
  ...toSchema(pipelineFileSchema, (part) => (part === nodeSchema ? "#/$defs/node" : undefined)),
  $defs: {
    expression: EXPRESSION,
    node: {
      ...node,
      properties: { ...node.properties, type: { enum: [...NODE_DEFINITIONS.keys()] } },
      allOf: [...NODE_DEFINITIONS.values()].map(configRule),
    },
  },
} as unknown as JsonObject;
