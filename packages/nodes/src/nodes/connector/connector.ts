import { hasExpression } from "@signalbox/expressions";
import {
  connectorNameSchema,
  type JsonObject,
  jsonObjectSchema,
  jsonSchema,
  nameSchema,
  type Operation,
  type OperationName,
  operationIn,
} from "@signalbox/model";
import { z } from "zod";
import { type BrokenLink, defineNode, type Field, type NodeDefinition } from "../../definition.ts";
import { noPins } from "../../parts/pins.ts";
import { headersSchema } from "../../parts/schemas.ts";
import { closestName } from "../../parts/spelling.ts";
import { named } from "../../parts/summary.ts";
import { httpRequest, httpRequestSchema } from "../http-request/http-request.ts";
import { DESCRIBED, describedBy } from "./described.ts";

const { paging, replyAs, timeout, retry } = httpRequestSchema.shape;
const schema = z.strictObject({
  connector: connectorNameSchema,
  operation: nameSchema,
  params: jsonObjectSchema.optional(),
  body: jsonSchema.optional(),
  headers: headersSchema.optional(),
  paging,
  replyAs,
  strict: z.boolean().optional(),
  timeout,
  retry,
});
export type ConnectorConfig = z.infer<typeof schema> & { [DESCRIBED]?: Operation };

const usedOperation = ({ connector, operation }: JsonObject): OperationName | undefined =>
  typeof connector === "string" && typeof operation === "string" ? { connector, operation } : undefined;

const brokenLinks: NodeDefinition["brokenLinks"] = (written, { connectors, operations }) => {
  const name = usedOperation(written);
  if (!name || !connectors || operationIn(operations, name)) return [];
  const ids = connectors.get(name.connector);
  if (ids?.has(name.operation)) return [];
  const broken = (field: keyof OperationName, cause: string, names: Iterable<string>, advice: string): BrokenLink[] => {
    const meant = closestName(name[field], names);
    const otherwise = hasExpression(name[field]) ? "It cannot be an expression." : advice;
    return [
      { code: `unknown-${field}`, field, meant, message: `${cause} ${meant ? `Did you mean "${meant}"?` : otherwise}` },
    ];
  };
  return ids
    ? broken(
        "operation",
        `The connector "${name.connector}" has no operation "${name.operation}".`,
        ids,
        "Choose another.",
      )
    : broken(
        "connector",
        `There is no connector "${name.connector}".`,
        connectors.keys(),
        "Add it on the Connectors page.",
      );
};

const { fields, pins, outputs, callsOutside, mistakes, run, resume, resumesWith } = httpRequest;

const undescribed: NodeDefinition = defineNode({
  type: "connector",
  title: "Connector",
  family: "action",
  icon: "plug",
  help: "Calls an operation of an API whose OpenAPI document is on the Connectors page. A final status outside 2xx takes Error.",
  initial: { id: "call" },
  schema: schema as z.ZodType as z.ZodType<JsonObject>,
  fields: {
    connector: { label: "Connector", control: { kind: "connector" }, placeholder: "Choose a connector", literal: true },
    operation: {
      label: "Operation",
      control: { kind: "operation" },
      literal: true,
    },
    params: {
      label: "Parameters",
      control: { kind: "map", addLabel: "Add a parameter" },
      help: "Those of the path, the query, headers and cookies, by name. Null is left out.",
    },
    body: { label: "Body", control: { kind: "value" } },
    headers: {
      label: "Further headers",
      control: { kind: "map", addLabel: "Add a header", ignoresCase: true },
      help: "For those that the document does not list.",
      advanced: true,
    },
    paging: fields.paging as Field,
    replyAs: fields.replyAs as Field,
    strict: {
      label: "Hold to the document",
      control: { kind: "boolean" },
      help: "Turn it off where the document is wrong. Nothing is checked then, and further parameters go into the query.",
      fallback: true,
      literal: true,
      advanced: true,
    },
    timeout: fields.timeout as Field,
    retry: fields.retry as Field,
  },
  readsSecrets: true,
  hasEffects: true,
  notSent: ["strict", "timeout", "retry"],
  ...{ pins, outputs, callsOutside, mistakes, run, resume, resumesWith },
  inputs: noPins,
  usedOperation,
  brokenLinks,
  summary: (written) => [named(written.connector, "A connector"), " · ", named(written.operation, "an operation")],
});

/** By operation: the node that holds to it, and the one that does not. */
const variants = new WeakMap<Operation, NodeDefinition[]>();

export const connector: NodeDefinition = {
  ...undescribed,
  described(written, { operations }) {
    const name = usedOperation(written);
    const operation = name && operationIn(operations, name);
    if (!operation) return undefined;
    const known = variants.get(operation) ?? [];
    variants.set(operation, known);
    const isStrict = written.strict !== false;
    known[Number(isStrict)] ??= describedBy(operation, undescribed, isStrict);
    return known[Number(isStrict)];
  },
};
