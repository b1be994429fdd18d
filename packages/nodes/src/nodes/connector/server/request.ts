import {
  Fault,
  isJsonMediaType,
  type Json,
  type JsonObject,
  type Operation,
  type OperationParameter,
  ownField,
  parameterKey,
} from "@signalbox/model";
import { headersSchema } from "../../../parts/schemas.ts";
import { refuseLongParameters } from "../../http-request/server/field-limits.ts";
import type { RequestToSend } from "../../http-request/server/request.ts";
import type { ConnectorConfig } from "../connector.ts";
import { encodeAs } from "./body.ts";
import { pairsOf, percentEncoded, styledFields, styledText, withReservedKept } from "./styles.ts";

type Given = [OperationParameter, Json];

const invalid = (message: string) => new Fault("invalid-config", message);

/** Each parameter that has a value. One that the document does not list goes into the query, unless the node is strict. */
function givenParameters({ params: listed = [] }: Operation, params: JsonObject, isStrict: boolean): Given[] {
  const known = new Set(listed.map(parameterKey));
  const further = isStrict ? [] : Object.keys(params).filter((name) => !known.has(name));
  const all = [...listed, ...further.map((name): OperationParameter => ({ name, in: "query", type: {} }))];
  return all.flatMap((param): Given[] => {
    const value = ownField(params, parameterKey(param)) ?? param.implied ?? null;
    if (value !== null) return [[param, value]];
    if (param.in === "path" || (param.required && isStrict))
      throw invalid(`Parameters › ${parameterKey(param)} is required, but has no value.`);
    return [];
  });
}

/** How many levels of a parameter's value may each be written with its name. */
function levelsSpread({ style, explode, mediaType, in: place }: OperationParameter): number {
  if (mediaType !== undefined) return 0;
  if (style === "deepObject") return Number.POSITIVE_INFINITY;
  return Number(explode ?? (["query", "cookie"].includes(place) && (style ?? "form") === "form"));
}

/** No value can lead to another path: its slashes are encoded, and one that would vanish or climb is refused. */
function pathOf(template: string, given: Given[]): string {
  const fill = (segment: string) => {
    let last: string | undefined;
    const filled = segment.replace(/\{([^{}]+)\}/g, (whole, name) => {
      const [param, value] = given.find(([one]) => one.in === "path" && one.name === name) ?? [];
      last = param && parameterKey(param);
      return param ? styledText(name, value ?? null, param, percentEncoded) : whole;
    });
    if (last === undefined || !/^\.{0,2}$/.test(filled)) return filled;
    throw invalid(`Parameters › ${last} is ${filled ? `"${filled}"` : "empty"}, which would lead to another address.`);
  };
  return template.replace(/^\/?/, "/").replace(/(?:\{[^{}]*\}|[^/?])+/g, fill);
}

function headersOf({ reply: { mediaType = "" } }: Operation, given: Given[], own: Record<string, string> = {}) {
  const at = (place: string) => given.filter(([param]) => param.in === place);
  const cookies = at("cookie").flatMap(([param, value]) =>
    pairsOf(styledFields(param.name, value, param, percentEncoded)),
  );
  const isOwnJson = isJsonMediaType(mediaType) && !/^application\/json|\*/.test(mediaType);
  const { data, error } = headersSchema.safeParse({
    accept: isOwnJson ? `${mediaType}, */*;q=0.8` : null,
    ...Object.fromEntries(
      at("header").map(([param, value]) => [param.name.toLowerCase(), styledText(param.name, value, param, String)]),
    ),
    ...(cookies.length > 0 && { cookie: cookies.join("; ") }),
    ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name.toLowerCase(), value])),
  });
  if (data) return data;
  const [issue] = error.issues;
  throw invalid(`${["Parameters", ...(issue?.path ?? [])].join(" › ")} ${issue?.message}.`);
}

/** The HTTP Request that a call of an operation is, but for its `auth`. */
export function requestFor(operation: Operation, config: ConnectorConfig, baseUrl: string): RequestToSend {
  const { params = {}, strict = true, paging, replyAs, timeout, retry } = config;
  const given = givenParameters(operation, params, strict);
  refuseLongParameters(given.map(([param, value]) => [param.name, value, levelsSpread(param)]));
  const path = pathOf(operation.path, given);
  const query = given.flatMap(([param, value]) =>
    param.in === "query"
      ? pairsOf(styledFields(param.name, value, param, param.allowReserved ? withReservedKept : percentEncoded))
      : [],
  );
  const url =
    baseUrl.replace(/\/+$/, "") + path + (query.length > 0 ? (path.includes("?") ? "&" : "?") + query.join("&") : "");
  const headers = headersOf(operation, given, config.headers);
  const described = operation.body;
  // A body that is required, and whose fields are all optional, is sent empty.
  const body = config.body ?? (described?.required && described.type.type === "object" ? {} : undefined);
  const encode = described && ((value: Json) => encodeAs(described, value, headers["content-type"]));
  return { url, method: operation.method, headers, body, encode, paging, replyAs, timeout, retry };
}
