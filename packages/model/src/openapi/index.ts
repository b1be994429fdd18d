/* Reads an OpenAPI document into operations that each stand alone. It opens no file and fetches nothing. */
import { OPERATION_METHODS, type Operation } from "../connector.ts";
import { asObject, type Json, type JsonObject } from "../json.ts";
import { nameSchema } from "../names.ts";
import { invalidDocument, listIn, type Source, textIn, wordIn } from "./document.ts";
import { plainProse } from "./prose.ts";
import { Reading } from "./reading.ts";
import { replyOf } from "./reply.ts";
import { bodyOf, parametersOf } from "./request.ts";
import { upgradedOperation } from "./swagger.ts";

export { isJsonText } from "./document.ts";

const LONGEST = { title: 100, help: 300 };
const MOST_OPERATIONS = 20_000;
const MOST_NAMED = 3;

export interface DescribedApi {
  title: string;
  version?: string;
  /** The base URL of most of its operations. */
  server?: string;
  /** The first way to sign in that it names, as the beginning of an `auth`. */
  authHint?: JsonObject;
  /** What was left out, in sentences. */
  warnings: string[];
  /** By id, in the document's order. Each is read when it is asked for. */
  operations: Map<string, () => Operation>;
}

const variableOf = (value: Json | undefined) => (value === "" ? value : wordIn(value));

function serverOf(servers: Json | undefined, documentUrl: string | undefined): string | undefined {
  const urls = (listIn(servers).length > 0 ? listIn(servers) : [{ url: "/" }]).map(asObject).flatMap((server) => {
    const variable = (whole: string, name: string) =>
      variableOf(asObject(asObject(server.variables)[name]).default) ?? whole;
    const text = textIn(server.url)?.replace(/\{([^{}]*)\}/g, variable) ?? "/";
    const url = text.includes("{") ? null : URL.parse(text, documentUrl);
    return url && /^https?:$/.test(url.protocol) ? (url.origin + url.pathname).replace(/\/+$/, "") : [];
  });
  const secure = urls[0]?.replace(/^http:/, "https:");
  return urls.find((url) => url === secure) ?? urls[0];
}

function authHintOf({ type, scheme, name, in: place, flows, tokenUrl, flow }: JsonObject): JsonObject[] {
  if (type === "basic" || /^basic$/i.test(textIn(scheme) ?? "")) return [{ type: "basic" }];
  if (type === "apiKey" && typeof name === "string" && !/^authorization$/i.test(name))
    return place === "header" || place === "query" ? [{ type: place, name }] : [];
  const url = textIn(flow === "application" ? tokenUrl : asObject(asObject(flows).clientCredentials).tokenUrl);
  return url ? [{ type: "oauth2", tokenUrl: url }] : type ? [{ type: "bearer" }] : [];
}

/** `listPets` as "List pets". */
function inWords(id: string): string {
  const words = id.replace(/(?<=[a-z\d])(?=[A-Z])|[_/-]+/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

interface Found {
  method: Operation["method"];
  path: string;
  operation: JsonObject;
}

/** Each operation as OpenAPI 3 writes it, with what its path and the document say for all. */
function* operationsIn({ document }: Reading): Generator<Found> {
  for (const [path, written] of Object.entries(asObject(document.root.paths))) {
    const item = { ...document.object(written), ...asObject(written) };
    for (const method of path.startsWith("x-") ? [] : OPERATION_METHODS) {
      if (!item[method.toLowerCase()]) continue;
      const own = document.object(item[method.toLowerCase()]);
      const listed = [...listIn(item.parameters), ...listIn(own.parameters)].map((one) => document.object(one));
      const parameters = [...new Map(listed.map((one) => [`${textIn(one.in)} ${wordIn(one.name)}`, one])).values()];
      const servers = [own, item, document.root].find((one) => listIn(one.servers).length > 0)?.servers ?? [];
      const operation = document.isSwagger
        ? upgradedOperation(document, own, parameters)
        : { ...own, parameters, servers };
      yield { method, path, operation };
    }
  }
}

function readOperation(reading: Reading, { method, path: written, operation }: Found, server?: string): Operation {
  // Some documents tell two operations of one path apart by a fragment, which is never sent.
  const path = written.replace(/#.*/s, "").replace(/^(?!\/)/, "/");
  const id = textIn(operation.operationId);
  const help = plainProse(operation.description, LONGEST.help);
  const params = parametersOf(reading, operation, path);
  const body = bodyOf(reading, operation);
  return {
    title: plainProse(textIn(operation.summary) ?? (id && inWords(id)), LONGEST.title) ?? `${method} ${path}`,
    ...(help && { help }),
    ...(operation.deprecated === true && { deprecated: true }),
    method,
    ...(server && { server }),
    path,
    ...(params.length > 0 && { params }),
    ...(body && { body }),
    reply: replyOf(reading, operation),
  };
}

function unfollowedWarnings(references: string[]): string[] {
  if (references.length === 0) return [];
  const named = references.slice(0, MOST_NAMED).map((one) => one.slice(0, LONGEST.title));
  const more = references.length > MOST_NAMED ? ` and ${references.length - MOST_NAMED} more` : "";
  return [
    `These references lead to another file or nowhere, so what they describe is missing or untyped: ${named.join(", ")}${more}. Bundle the document into one file.`,
  ];
}

/** `url` is where the document came from, which its servers may be relative to. Throws a Fault. */
export function readOpenApi(source: Source, url?: string): DescribedApi {
  const reading = new Reading(source);
  const operations: DescribedApi["operations"] = new Map();
  const servers = new Map<string | undefined, number>();
  for (const found of operationsIn(reading)) {
    const server = serverOf(found.operation.servers, url);
    const ids = [wordIn(found.operation.operationId), `${found.method} ${found.path}`];
    const id = ids.find((one) => nameSchema.safeParse(one).success && !operations.has(one as string));
    if (id) operations.set(id, () => readOperation(reading, found, server));
    servers.set(server, (servers.get(server) ?? 0) + 1);
    if (operations.size > MOST_OPERATIONS) throw invalidDocument(`has more than ${MOST_OPERATIONS} operations.`);
  }
  const { root, unfollowed } = reading.document;
  if (operations.size === 0)
    throw invalidDocument(["has no operations under `paths`.", ...unfollowedWarnings([...unfollowed])].join(" "));
  const { title, version } = asObject(root.info);
  return {
    title: plainProse(title, LONGEST.title) ?? "",
    version: plainProse(wordIn(version), LONGEST.title),
    server: [...servers].sort(([, a], [, b]) => b - a)[0]?.[0],
    authHint: reading.securitySchemes.flatMap(authHintOf)[0],
    /** Whole once every operation has been read. */
    get warnings() {
      return unfollowedWarnings([...unfollowed]);
    },
    operations,
  };
}
