import { unescape as percentDecode } from "node:querystring";
import { Fault, type JsonObject } from "@signalbox/model";
import { Mask } from "./mask.ts";

/** From this length on a secret is masked everywhere. A shorter one could be an ordinary word in others' data. */
const DISTINCTIVE_LENGTH = 11;

const isDistinctive = (text: string) => text.length >= DISTINCTIVE_LENGTH;

/** All the secrets at one moment. The value of one that cannot be decrypted is undefined. */
export class SecretSet {
  readonly readable: Record<string, string>;
  readonly mask: Mask;

  constructor(readonly values: ReadonlyMap<string, string | undefined>) {
    this.readable = Object.fromEntries([...values].flatMap(([name, value]) => (value ? [[name, value]] : [])));
    this.mask = new Mask(Object.values(this.readable).filter(isDistinctive));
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
    JSON.parse(text, (_, value) => typeof value === "string" && texts.push(value));
  } catch {
    // Most secrets are not JSON.
  }
  return texts;
}

/** What a server would echo of a secret: the token of "Bearer token", the parts of a URL, and the texts in JSON. */
function secretPartsOf(secret: string): string[] {
  const token = /^(?:bearer|basic|token) +(\S+)/i.exec(secret)?.[1];
  if (token) return [token];
  if (/^\s*[{[]/.test(secret)) return textsInJson(secret).filter(isDistinctive);
  if (!/^https?:/i.test(secret) || !URL.canParse(secret)) return [];
  const { password, pathname, searchParams } = new URL(secret);
  return [percentDecode(password), pathname, ...searchParams.values()].filter(isDistinctive);
}

/** One call's or request's dealings with secrets: it fills them in, and masks them in whatever comes back. */
export class SecretUse {
  private readonly further = new Set<string>();
  private furtherMask: Mask | undefined;

  constructor(private readonly set: SecretSet) {}

  /** A secret that is not there is a fault, where other missing values read as null: "Bearer " must not be sent. */
  fill<Config>(evaluate: (secrets: Record<string, string>) => Config): Config {
    let missing: string | undefined;
    const secrets = new Proxy(this.set.readable, {
      getOwnPropertyDescriptor: (readable, name) => {
        const found = Reflect.getOwnPropertyDescriptor(readable, name);
        if (found) this.noteRead(found.value as string);
        else missing ??= String(name);
        return found;
      },
    });
    try {
      const config = evaluate(secrets);
      if (missing === undefined) return config;
    } catch (error) {
      if (missing === undefined) throw error;
    }
    throw this.set.faultOf(missing);
  }

  /** Masks this too from now on: a fetched token, or credentials as they were sent. */
  conceal(credential: string): void {
    this.further.add(credential);
    this.furtherMask = undefined;
  }

  maskText(text: string): string {
    return this.masks().reduce((masked, mask) => mask.text(masked), text);
  }

  /** The outputs' own names are left alone. */
  maskOutputs(outputs: JsonObject): JsonObject {
    const masks = this.masks();
    return Object.fromEntries(
      Object.entries(outputs).map(([name, value]) => [name, masks.reduce((masked, mask) => mask.json(masked), value)]),
    );
  }

  appearsIn(text: string): boolean {
    return this.maskText(text) !== text;
  }

  private noteRead(secret: string): void {
    if (!isDistinctive(secret)) this.conceal(secret);
    for (const part of secretPartsOf(secret)) this.conceal(part);
  }

  private masks(): Mask[] {
    if (this.further.size === 0) return [this.set.mask];
    this.furtherMask ??= new Mask(this.further);
    return [this.set.mask, this.furtherMask];
  }
}
