import { createHmac, randomBytes } from "node:crypto";
import type { Services } from "../services.ts";
import { cachedReader } from "./document-cache.ts";
import { sameText } from "./same-text.ts";
import type { Identity, Tokens } from "./tokens.ts";

export const PASS_SECONDS = { cookie: 30 * 86_400, link: 15 * 60 };
type Purpose = keyof typeof PASS_SECONDS;

const PASS = /^(\w{1,16})\.((\d{10})\.[\w-]{16})\.([\w-]{43})$/;
const WITHDRAWN = "signed-out/";

/**
 * A pass stands in for a token where the token itself should not be: in a cookie, or in a link that is logged. It is
 * signed together with the token's hash, so it is good on every instance, and dies with the token.
 */
export class Passes {
  private readonly withdrawn: (id: string) => Promise<true | undefined>;

  constructor(
    private readonly services: Services,
    private readonly tokens: Tokens,
  ) {
    this.withdrawn = cachedReader(services);
  }

  issue(purpose: Purpose, identity: Identity): string {
    const serial = `${nowInSeconds() + PASS_SECONDS[purpose]}.${randomBytes(12).toString("base64url")}`;
    return `${identity.tokenId}.${serial}.${this.signature(purpose, identity, serial)}`;
  }

  async identify(purpose: Purpose, pass: string): Promise<Identity | undefined> {
    const [, tokenId = "", serial = "", expiry, signature = ""] = PASS.exec(pass) ?? [];
    const identity = Number(expiry) > nowInSeconds() ? await this.tokens.byId(tokenId) : undefined;
    if (!identity || !sameText(signature, this.signature(purpose, identity, serial))) return undefined;
    return (await this.withdrawn(WITHDRAWN + serial)) ? undefined : identity;
  }

  /** Ends a cookie's pass before its time, and forgets those that have expired since they were ended. */
  async withdraw(pass: string): Promise<void> {
    if (!(await this.identify("cookie", pass))) return;
    const { documents } = this.services;
    // A serial begins with its expiry, so the oldest come first.
    const oldest = await documents.list(WITHDRAWN, { limit: 100 });
    const expired = oldest.filter(({ id }) => id < WITHDRAWN + nowInSeconds()).map(({ id }) => ({ id, value: null }));
    await documents.write([{ id: WITHDRAWN + PASS.exec(pass)?.[2], value: true }, ...expired]);
  }

  private signature(purpose: Purpose, { tokenHash }: Identity, serial: string): string {
    return createHmac("sha256", this.services.secretKey)
      .update(`pass ${purpose} ${tokenHash} ${serial}`)
      .digest("base64url");
  }
}

const nowInSeconds = (): number => Math.floor(Date.now() / 1000);
