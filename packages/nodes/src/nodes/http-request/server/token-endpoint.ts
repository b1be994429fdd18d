import { asObject, Fault } from "@signalbox/model";
import { textOf } from "../../../parts/written.ts";
import type { AddressGuard } from "../../../server/address-guard.ts";
import { URL_ENCODED } from "../../../server/content.ts";
import { inMemory } from "../../../server/memory.ts";
import { withinTime } from "../../../server/time-limit.ts";
import { bodyOf, isSuccess, type Reply } from "./reply.ts";
import { basicCredentials, USUAL_HEADERS } from "./request.ts";
import { isPassing, PassingFault, retryAfterOf } from "./retry.ts";
import { Transport } from "./transport.ts";

export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  /** A public client has none. */
  clientSecret?: string;
  /** Where the token URL is known to take the credentials. */
  credentialsIn?: "header" | "body";
}

export interface Tokens extends Pick<OAuthClient, "credentialsIn"> {
  accessToken: string;
  refreshToken?: string;
  /** When the access token ends, and when to get the next. Neither is there if the reply did not say. */
  expiresAt?: number;
  renewAt?: number;
}

/** The token URL has said no, and would say so again. */
export class TokenRefusal extends Fault {}

/** It takes no room in the memory that calls share. */
const LARGEST_REPLY = 2 ** 20;
const USED_PART_OF_LIFETIME = 0.9;
/** A server that says one of these has understood the credentials. */
const ABOUT_THE_GRANT = /^invalid_(scope|grant|target)/;

export const clientCredentials = ({ clientId, clientSecret = "" }: OAuthClient): string =>
  basicCredentials(encodeURIComponent(clientId), encodeURIComponent(clientSecret));

async function readAnswer(reply: Reply, credentialsIn: Tokens["credentialsIn"]) {
  const body = asObject(await bodyOf(reply));
  const accessToken = isSuccess(reply) ? textOf(body.access_token) : undefined;
  const [now, lifetime] = [Date.now(), Number(body.expires_in ?? Number.NaN) * 1000];
  // Some providers mean "for ever" by 0, so such a token is replaced where it can be, and otherwise kept.
  const expiresAt = lifetime > 0 ? now + lifetime : undefined;
  const times = lifetime >= 0 && { expiresAt, renewAt: now + lifetime * USED_PART_OF_LIFETIME };
  return {
    reply,
    tokens: accessToken && { accessToken, refreshToken: textOf(body.refresh_token), credentialsIn, ...times },
    why: [body.error, body.error_description].filter(textOf).join(": ") || "no access_token",
  };
}

/** Asks OAuth 2 token URLs for tokens (RFC 6749, 3.2), by any grant. */
export class TokenEndpoint {
  constructor(private readonly transport: Transport) {}

  static behind(guard: AddressGuard): TokenEndpoint {
    return new TokenEndpoint(new Transport(guard));
  }

  /**
   * Fields that are empty are left out. It has a time limit of its own, and no signal, because cancelling one run must
   * not fail the others that wait for the token.
   */
  request(client: OAuthClient, fields: Record<string, string | undefined>, seconds: number): Promise<Tokens> {
    const late = () => new PassingFault("oauth-failed", `The token URL did not reply within ${seconds} seconds.`);
    return withinTime({ milliseconds: seconds * 1000, late }, async (signal) => {
      const post = (place: Tokens["credentialsIn"]) => this.post({ ...client, credentialsIn: place }, fields, signal);
      const known = client.credentialsIn ?? (client.clientSecret === undefined ? "body" : undefined);
      const first = await post(known ?? "header");
      // The RFC has every server accept Basic, yet some take the credentials only in the body.
      const again = !known && !first.tokens && [200, 400, 401].includes(first.reply.status);
      const { reply, tokens, why } = again && !ABOUT_THE_GRANT.test(first.why) ? await post("body") : first;
      if (tokens) return tokens;
      const other =
        why === first.why ? "" : ` To the credentials in a header it replied ${first.reply.status} (${first.why}).`;
      const message = `The token URL replied ${reply.status} (${why}).${other}`;
      if (!isPassing(reply)) throw new TokenRefusal("oauth-failed", message);
      throw Object.assign(new PassingFault("oauth-failed", message), { retryAfter: retryAfterOf(reply) });
    });
  }

  private async post(client: OAuthClient, fields: Record<string, string | undefined>, signal: AbortSignal) {
    const { tokenUrl, clientId, clientSecret, credentialsIn } = client;
    const headers = new Map([...USUAL_HEADERS, ["accept", "application/json"], ["content-type", URL_ENCODED]]);
    if (credentialsIn === "header") headers.set("authorization", `Basic ${clientCredentials(client)}`);
    const all = credentialsIn === "body" ? { ...fields, client_id: clientId, client_secret: clientSecret } : fields;
    const form = new URLSearchParams(Object.entries(all).filter((field): field is [string, string] => !!field[1]));
    const request = { url: new URL(tokenUrl), method: "POST", headers, body: inMemory(Buffer.from(String(form))) };
    return readAnswer(await this.transport.send(request, { signal, mostBytes: LARGEST_REPLY }), credentialsIn);
  }
}
