import {
  asObject,
  type Encoding,
  Fault,
  isFile,
  isFormMediaType,
  isJsonMediaType,
  isJsonObject,
  isMultipartMediaType,
  type Json,
  type Operation,
  ownField,
} from "@signalbox/model";
import { type EncodedBody, encodeBody, multipartOf, type Part } from "../../http-request/server/body.ts";
import { refuseWideForm } from "../../http-request/server/field-limits.ts";
import { pairsOf, percentEncoded, styledFields, withReservedKept } from "./styles.ts";

type Body = NonNullable<Operation["body"]>;
const JSON_TYPE = "application/json";

/** A field with no style is a text of its media type: JSON for an object. A list repeats its name. */
function unstyledParts(name: string, value: Json, { mediaType }: Encoding): Part[] {
  const declared = mediaType?.split(",", 1)[0]?.trim();
  const isJson = declared !== undefined && isJsonMediaType(declared);
  return (Array.isArray(value) && !isJson ? value : [value]).flatMap((item): Part[] => {
    if (item === null) return [];
    if (isFile(item)) return [[name, item, declared?.includes("*") ? undefined : declared]];
    if (typeof item === "object") return [[name, JSON.stringify(item), isJson ? declared : JSON_TYPE]];
    return [[name, item, declared?.includes("*") ? undefined : declared]];
  });
}

/** How many levels of a value become fields of their own. */
function levelsSpread(value: Json | undefined, { style, explode, mediaType = "" }: Encoding): number {
  if (style === "deepObject") return Number.POSITIVE_INFINITY;
  if (style !== undefined || explode !== undefined) return Number(explode ?? style === "form");
  return Number(Array.isArray(value) && !isJsonMediaType(mediaType.split(",", 1)[0] as string));
}

function encodeForm(form: Json, { mediaType, type, encoding }: Body): EncodedBody {
  if (!isJsonObject(form)) throw new Fault("invalid-config", "The body is sent as a form, so it must be an object.");
  refuseWideForm(form, (name) => levelsSpread(form[name], ownField(encoding, name) ?? {}));
  const isMultipart = isMultipartMediaType(mediaType);
  const parts = Object.entries(form).flatMap(([name, value]): Part[] => {
    const own = ownField(encoding, name) ?? {};
    const write = isMultipart ? String : own.allowReserved ? withReservedKept : percentEncoded;
    if (value === null) return [];
    if (own.style !== undefined || own.explode !== undefined)
      return styledFields(name, value, { ...own, mediaType: undefined }, write);
    if (!isMultipart) return unstyledParts(name, value, own).flatMap(([, item]) => styledFields(name, item, {}, write));
    // Servers tell an upload from a field by its file name.
    const isUpload =
      asObject(ownField(asObject(type.properties), name)).format === "binary" && typeof value === "string";
    return unstyledParts(name, isUpload ? { base64: Buffer.from(value).toString("base64") } : value, own);
  });
  if (isMultipart) return multipartOf(parts, mediaType);
  const [name] = parts.find(([, value]) => isFile(value)) ?? [];
  if (name)
    throw new Fault("invalid-config", `The body's "${name}" is a file, which this operation's form cannot carry.`);
  return { bytes: Buffer.from(pairsOf(parts as [string, Json][]).join("&")), contentType: mediaType };
}

/** A body as its operation takes it. `declared` is the node's own Content-Type header. */
export function encodeAs(body: Body, value: Json, declared: string | undefined): EncodedBody {
  const { mediaType, type } = body;
  if (isFormMediaType(mediaType) || isMultipartMediaType(mediaType)) return encodeForm(value, body);
  // A file says itself which of several types it has.
  const hasOwnType = mediaType.includes("*") || (mediaType === "application/octet-stream" && asObject(value).type);
  const contentType = declared ?? (hasOwnType ? undefined : mediaType);
  if (!isJsonMediaType(mediaType) || (type.format === "binary" && isFile(value)))
    return encodeBody(value, "text", contentType);
  return encodeBody(
    type.type === "string" && type.format !== "binary" ? JSON.stringify(value) : value,
    "json",
    contentType,
  );
}
