import { unescape as percentDecode } from "node:querystring";
import { Fault, isJsonObject, type Json, type JsonObject, jsonText } from "@signalbox/model";
import type { CallSecrets } from "@signalbox/nodes/server";
import { clearUpTo, MASKED, Mask } from "./mask.ts";

/** A shorter secret could be an ordinary word, so finding it in data says nothing. */
const DISTINCTIVE_LENGTH = 16;

export const isDistinctive = (text: string): boolean => text.trim().length >= DISTINCTIVE_LENGTH;

const mapFields = (fields: JsonObject, change: (value: Json, name: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, change(value, name)]));

/** All the secrets at one moment. The value of one that cannot be decrypted is undefined. */
export class SecretSet {
  readonly readable: Record<string, string>;
  private readonly texts: Set<string>;

  constructor(readonly values: ReadonlyMap<string, string | undefined>) {
    this.readable = Object.fromEntries([...values].flatMap(([name, value]) => (value ? [[name, value]] : [])));
    this.texts = new Set(Object.values(this.readable).map((secret) => secret.trim()));
  }

  /** Whether the whole text is a secret. */
  has(text: string): boolean {
    return this.texts.has(text);
  }

  faultOf(name: string): Fault {
    if (!this.values.has(name)) {
      return new Fault("unknown-secret", `There is no secret "${name}". Set it on the Secrets page.`);
    }
    return new Fault(
      "secret-unreadable",
      `The secret "${name}" was encrypted with another SIGNALBOX_SECRET_KEY. Start the server with that key, or set the secret again.`,
    );
  }
}

function textsInJson(text: string): string[] {
  const texts: string[] = [];
  try {
    if (/^\s*[{[]/.test(text)) JSON.parse(text, (_, value) => typeof value === "string" && texts.push(value));
  } catch {
    // It only began like JSON.
  }
  return texts.filter(isDistinctive);
}

/** A secret with what a server would echo of it: the token of "Bearer token", and the parts of a URL. */
export function withParts(secret: string): string[] {
  const token = /^(?:bearer|basic|token) +(\S+)/i.exec(secret)?.[1];
  if (token) return [secret, token];
  if (!/^https?:/i.test(secret) || !URL.parse(secret)) return [secret];
  const { password, pathname, searchParams } = new URL(secret);
  const parts = [pathname, ...searchParams.values()].filter(isDistinctive);
  return [secret, percentDecode(password), ...parts].filter(Boolean);
}

/** Replaces each header and query value that is a secret, whole or after the scheme of an Authorization header. */
export function maskCredentials(outputs: JsonObject, isSecret: (text: string) => boolean): JsonObject {
  const mask = (value: Json): Json => {
    if (typeof value !== "string") return Array.isArray(value) ? value.map(mask) : value;
    if (isSecret(value)) return MASKED;
    const [, scheme, token = ""] = /^(bearer|basic|token) +(\S+)$/i.exec(value) ?? [];
    if (!scheme) return value;
    const login = scheme.toLowerCase() === "basic" ? Buffer.from(token, "base64").toString() : "";
    const parts = [token, login, ...login.split(/:(.*)/s)];
    return parts.some((part) => part !== "" && isSecret(part)) ? `${scheme} ${MASKED}` : value;
  };
  return mapFields(outputs, (fields, name) =>
    (name === "headers" || name === "query") && isJsonObject(fields) ? mapFields(fields, mask) : fields,
  );
}

/** The outputs' own names are left alone. */
export async function maskOutputs(outputs: JsonObject, mask: Mask): Promise<JsonObject> {
  const masked: [string, Json][] = [];
  for (const [name, value] of Object.entries(outputs)) masked.push([name, await mask.jsonInSlices(value)]);
  return Object.fromEntries(masked);
}

/**
 * One call's or webhook request's dealings with secrets. It fills them in, and in the data that comes back it
 * rewrites only what can be nothing but a credential. The rest is hidden where it is shown: see `hide-in-journal.ts`.
 */
export class SecretUse implements CallSecrets {
  private readonly used = new Set<string>();
  /** Those of `used` that are rewritten in a reply. */
  private readonly distinctive = new Set<string>();

  private scanner: { size: number; clearUpTo(text: string): number } | undefined;

  constructor(readonly set: SecretSet) {}

  /** A secret that is not there is a fault, where other missing values read as null: "Bearer " must not be sent. */
  fill<Config>(evaluate: (secrets: Record<string, string>) => Config): Config {
    let missing: string | undefined;
    const inner: string[] = [];
    const secrets = new Proxy(this.set.readable, {
      getOwnPropertyDescriptor: (readable, name) => {
        const found = Reflect.getOwnPropertyDescriptor(readable, name);
        if (!found) missing ??= String(name);
        else if (!this.used.has(found.value as string)) {
          for (const part of withParts(found.value as string)) this.conceal(part);
          inner.push(...textsInJson(found.value as string));
        }
        return found;
      },
    });
    try {
      const config = evaluate(secrets);
      // Of a JSON secret's texts, those that are not sent may be ordinary data, such as an account's address.
      const sent = inner.length > 0 ? JSON.stringify(config) : "";
      for (const text of inner) if (new Mask([text]).text(sent) !== sent) this.conceal(text);
      if (missing === undefined) return config;
    } catch (error) {
      for (const text of inner) this.conceal(text);
      if (missing === undefined) throw error;
    }
    throw this.set.faultOf(missing);
  }

  conceal(credential: string, sentAs?: string): void {
    this.used.add(credential);
    const telling = isDistinctive(credential) ? credential : sentAs;
    if (telling) this.distinctive.add(telling);
  }

  /** For messages and logs, which are words for people and so may lose a short secret too. */
  maskText(text: string): string {
    return this.used.size > 0 ? new Mask(this.used).text(text) : text;
  }

  /** How much of a text that is still growing can be shown: up to what may be hidden in the reply or the journal. */
  clearUpTo(text: string): number {
    const { size } = this.used;
    if (this.scanner?.size !== size) {
      const named = [...this.used].filter((secret) => this.set.has(secret.trim()));
      this.scanner = { size, clearUpTo: clearUpTo([...named, ...this.distinctive]) };
    }
    return this.scanner.clearUpTo(text);
  }

  async maskReply(outputs: JsonObject): Promise<JsonObject> {
    if (this.distinctive.size === 0) return outputs;
    const mask = new Mask(this.distinctive);
    // Few replies hold one, and searching one text is far quicker than walking a large value.
    const suspects = Object.entries(outputs).filter(([, value]) => mask.mayFindIn(jsonText(value ?? null)));
    return { ...outputs, ...(await maskOutputs(Object.fromEntries(suspects), mask)) };
  }

  /** A webhook's payload is not looked at. A short secret counts only if the Webhook node has read it. */
  maskRequest(outputs: JsonObject): JsonObject {
    if (this.set.values.size === 0) return outputs;
    return maskCredentials(outputs, (text) => this.used.has(text) || (this.set.has(text) && isDistinctive(text)));
  }

  appearsIn(text: string): boolean {
    return this.maskText(text) !== text;
  }

  surelyAppearsIn(text: string): boolean {
    return this.maskText(text) === MASKED || new Mask(this.distinctive).text(text) !== text;
  }
}
