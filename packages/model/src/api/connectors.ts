import { z } from "zod";
import { connectorNameSchema, operationSchema } from "../connector.ts";
import { jsonObjectSchema, nameSchema } from "../names.ts";
import { breaksSchema } from "./publishing.ts";
import { flag, page, pageQuery, type Routes, time } from "./route.ts";

const LONGEST_URL = 4000;
const LONGEST_AUTH = 32_768;

const params = z.object({ name: connectorNameSchema });
const urlSchema = z
  .string()
  .max(LONGEST_URL)
  .refine((url) => /^https?:\/\/[^{}]+$/i.test(url) && URL.parse(url) !== null, {
    error: "must be a URL such as https://api.example.com",
    abort: true,
  })
  .refine((url) => !new URL(url).username && !new URL(url).password, "must not hold a user name or a password");

const connectorSchema = z.object({
  name: z.string(),
  title: z.string(),
  version: z.string().optional().describe("As the document gives it."),
  format: z.enum(["json", "yaml"]),
  digest: z.string().describe("The SHA-256 of the document's text, in hex."),
  url: z.string().optional().describe("Where the document was fetched from, unless that holds a credential."),
  operations: z.int(),
  warnings: z.array(z.string()),
  server: z.string().optional().describe("The base URL that the document names."),
  baseUrl: z.string().optional().describe("It is used in place of the document's."),
  auth: jsonObjectSchema.optional().describe("A credential that is written out is given as `[secret]`."),
  authOrigin: z.string().optional().describe("The only origin to which `auth` is sent."),
  authHint: jsonObjectSchema.optional().describe("The beginning of the `auth` that the document asks for."),
  revision: z.int(),
  updatedAt: time,
});
export type Connector = z.infer<typeof connectorSchema>;

const operationSummarySchema = operationSchema
  .pick({ title: true, help: true, deprecated: true, method: true, path: true })
  .extend({ id: z.string() });
export type OperationSummary = z.infer<typeof operationSummarySchema>;

const useSchema = z.object({
  pipeline: z.string(),
  version: z.int(),
  behind: z.boolean().describe("Whether an operation that it uses has changed since it was published."),
});
export type ConnectorUse = z.infer<typeof useSchema>;

const ids = z.array(z.string());
const outcomeSchema = connectorSchema.extend({
  changes: z.object({ added: ids, changed: ids, removed: ids }).describe("The ids of operations."),
  breaks: breaksSchema.describe("The problems that published pipelines would have if they were published again."),
});
export type ConnectorOutcome = z.infer<typeof outcomeSchema>;

export const connectorChangeSchema = z
  .strictObject({
    document: z
      .union([z.string(), jsonObjectSchema], "must be an OpenAPI document, as an object or as text")
      .optional()
      .describe("OpenAPI 2.0, 3.0 or 3.1: an object, or JSON or YAML as text."),
    url: urlSchema.optional().describe("Where the server is to fetch the document."),
    baseUrl: urlSchema
      .refine((url) => !/[?#]/.test(url), "must have no query and no fragment")
      .nullish()
      .describe("Null goes back to the document's."),
    auth: jsonObjectSchema
      .refine((auth) => JSON.stringify(auth).length <= LONGEST_AUTH, `must be at most ${LONGEST_AUTH} characters`)
      .nullish()
      .describe("As HTTP Request's. It may read `secrets` and `env`. Null removes it."),
  })
  .refine(
    ({ document, url }) => document === undefined || url === undefined,
    "must not have both `document` and `url`",
  );
export type ConnectorChange = z.infer<typeof connectorChangeSchema>;

export const connectorRoutes = {
  "GET /api/connectors": {
    name: "listConnectors",
    scope: "read",
    summary: "List connectors, by name",
    query: pageQuery({}),
    reply: page({ connectors: z.array(connectorSchema) }),
  },
  "GET /api/connectors/:name": {
    name: "getConnector",
    scope: "read",
    summary: "Get a connector, with the published pipelines that use it",
    params,
    reply: connectorSchema.extend({ uses: z.array(useSchema) }),
  },
  "PUT /api/connectors/:name": {
    name: "setConnector",
    scope: "edit",
    audit: "own",
    summary: "Add a connector, or change its document or its settings",
    description:
      "What is left out stays as it is. Published versions keep their operations, so nothing is refused for what it " +
      "would break. `auth` is sent only to the origin of the base URL at the time when it is set.",
    params,
    query: z.strictObject({ dryRun: flag.optional().describe("Changes nothing, and replies with what would change.") }),
    headers: { "if-match": 'The connector\'s `ETag`, or `"0"` if it must be new. Otherwise the reply is 412.' },
    body: connectorChangeSchema,
    reply: outcomeSchema,
  },
  "DELETE /api/connectors/:name": {
    name: "deleteConnector",
    scope: "edit",
    summary: "Delete a connector",
    description: "The reply is 409 `connector-in-use` if a published pipeline or a live run uses it.",
    params,
    query: z.strictObject({ force: flag.optional().describe("Deletes it even if it is in use.") }),
  },
  "GET /api/connectors/:name/document": {
    name: "getConnectorDocument",
    scope: "read",
    summary: "Get a connector's OpenAPI document, as it was given",
    params,
    mediaType: "text/plain",
  },
  "GET /api/connectors/:name/operations": {
    name: "listOperations",
    scope: "read",
    summary: "List a connector's operations, in the document's order",
    params,
    query: pageQuery({}),
    reply: page({ operations: z.array(operationSummarySchema) }),
  },
  "GET /api/connectors/:name/operations/:operation": {
    name: "getOperation",
    scope: "read",
    summary: "Get an operation, with the types of what it takes and gives",
    params: params.extend({ operation: nameSchema }),
    reply: operationSchema,
  },
} as const satisfies Routes;
