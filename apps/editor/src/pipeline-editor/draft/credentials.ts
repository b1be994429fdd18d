import { asObject, isCredentialName, isJsonObject, type Json, type JsonObject } from "@signalbox/model";

/** A password, token or key that is written out in a node's config or sample. */
export interface Credential {
  /** What it stands under, such as `x-api-key`. */
  name: string;
  value: string;
}

/** Gives the text that takes a credential's place. It is `encoded` where it is a part of a URL or of a form. */
type Replacer = (credential: Credential, encoded: boolean) => string;

/** Stricter than for a header or a parameter, since a field is often only about a credential, as `tokenUrl` is. */
const CREDENTIAL_FIELD =
  /(api|access|secret|private|subscription|functions|auth|master)key$|(token|secret|password|passwd|passphrase|authorization|cookie|credentials?|signature)$|^(auth|pwd|pass|sig|jwt|appid)$/;
const HARMLESS = /(page|next|continuation|sync|idempotency)token$|tokens$/;
/** In a query, a `key` this long is an API key. A shorter one is more likely the id of an order. */
const LONG_KEY = 20;
const SCHEME = /^(Bearer|Basic|Token|Bot|ApiKey) +(?=\S)/i;
/** An expression, or a shell's variable in a command from an API's manual. */
const STAND_IN = /\{\{|^\$\{?\w+\}?$/;

const URL_PASSWORD = /^(\w+:\/\/[^\s/:@]*:)([^\s/@]+)(?=@)/;
const PARAMETER = /(?<=^|[?&])([\w.%[\]-]+)=([^\s&#"']+)/g;
const JSON_MEMBER = /("([\w.-]+)"\s*:\s*")([^"\\]+)(?=")/g;
const EXPRESSION = /(\{\{.*?\}\})/s;

function isCredential({ name, value }: Credential, isParameter: boolean): boolean {
  if (value === "" || STAND_IN.test(value.replace(SCHEME, ""))) return false;
  const letters = name.toLowerCase().replace(/[^a-z]/g, "");
  if (letters === "key") return isParameter && value.length >= LONG_KEY;
  return (CREDENTIAL_FIELD.test(letters) || (isParameter && isCredentialName(name))) && !HARMLESS.test(letters);
}

const decoded = (text: string) => new URLSearchParams(`v=${text}`).get("v") ?? text;

/** Text may be a URL, a form or JSON. Its expressions are left as they are. */
function replaceInText(text: string, replace: Replacer): string {
  const within = (literal: string) =>
    literal
      .replace(JSON_MEMBER, (all, before: string, name: string, value: string) =>
        isCredential({ name, value }, false) ? before + replace({ name, value }, false) : all,
      )
      .replace(PARAMETER, (all, name: string, written: string) => {
        const credential = { name, value: decoded(written) };
        return isCredential(credential, true) ? `${name}=${replace(credential, true)}` : all;
      })
      .replace(URL_PASSWORD, (all, before: string, written: string) => {
        const credential = { name: "password", value: decoded(written.replace(/[+&]/g, encodeURIComponent)) };
        return isCredential(credential, false) ? before + replace(credential, true) : all;
      });
  return text
    .split(EXPRESSION)
    .map((part, index) => (index % 2 === 0 ? within(part) : part))
    .join("");
}

function replaceIn(value: Json, name: string, parent: string, replace: Replacer): Json {
  if (Array.isArray(value)) return value.map((item) => replaceIn(item, name, parent, replace));
  if (isJsonObject(value)) {
    // Some APIs take their key as the user name, with no password.
    const nameOf = (field: string) => (name === "auth" && field === "username" && !value.password ? "apiKey" : field);
    const fields = Object.entries(value).map(([field, part]) => [field, replaceIn(part, nameOf(field), name, replace)]);
    return Object.fromEntries(fields);
  }
  if (typeof value !== "string") return value;
  if (!isCredential({ name, value }, ["query", "headers", "llm"].includes(parent)))
    return replaceInText(value, replace);
  const scheme = SCHEME.exec(value)?.[0] ?? "";
  return scheme + replace({ name: scheme ? "token" : name, value: value.slice(scheme.length) }, false);
}

/** Credentials are known by the names that they stand under: those of fields, headers and parameters. */
const replaceCredentials = (object: JsonObject, replace: Replacer): JsonObject =>
  asObject(replaceIn(object, "", "", replace));

/** Each value once, however often it is written. */
export function credentialsIn(object: JsonObject): Credential[] {
  const found = new Map<string, Credential>();
  replaceCredentials(object, (credential) => {
    if (!found.has(credential.value)) found.set(credential.value, credential);
    return "";
  });
  return [...found.values()];
}

/** The config, reading a secret wherever it held a credential. `secrets` has their names by value. */
export const withSecrets = (config: JsonObject, secrets: ReadonlyMap<string, string>): JsonObject =>
  replaceCredentials(config, ({ value }, encoded) => {
    if (!secrets.has(value)) return encoded ? encodeURIComponent(value) : value;
    const secret = `secrets.${secrets.get(value)}`;
    return `{{ ${encoded && encodeURIComponent(value) !== value ? `encodeURIComponent(${secret})` : secret} }}`;
  });

/** A sample is saved in the file, and needs only the shape of what came. */
export const withHiddenCredentials = (sample: JsonObject): JsonObject => replaceCredentials(sample, () => "[hidden]");
