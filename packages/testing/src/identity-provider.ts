import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { afterAll } from "vitest";
import { freePort } from "./free-port.ts";

const LOGIN_PAGE =
  '<!doctype html><form method="post"><label>User <input name="user"></label><button>Log in</button></form>';

/**
 * A real OpenID provider on loopback. It goes by "localhost", so to a browser it is another site than a test's server.
 * `users` holds each user's claims, and may be changed at any time.
 */
export async function identityProviderForFile() {
  const port = await freePort();
  const issuer = `http://localhost:${port}`;
  const users = new Map<string, Record<string, unknown>>();
  const client = { client_id: "signalbox", client_secret: "a secret of the client's" };
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening");
  afterAll(() => void server.close().closeAllConnections());

  /** Begins to answer, once the address of the server that signs in through it is known. */
  function serve(serverUrl: string): void {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [{ ...client, redirect_uris: [`${serverUrl}/auth/sso/callback`] }],
      claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...users.get(sub), sub }) }),
      jwks: { keys: [privateKey.export({ format: "jwk" })] },
      cookies: { keys: ["for tests"] },
      pkce: { required: () => true },
      // Its own login page fetches a font from the internet.
      features: { devInteractions: { enabled: false } },
    });
    const answer = provider.callback();
    server.on("request", async (request, response) => {
      if (!request.url?.startsWith("/interaction/")) return answer(request, response);
      if (request.method === "GET") return response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
      const accountId = new URLSearchParams(await text(request)).get("user") ?? "";
      const grant = new provider.Grant({ accountId, clientId: client.client_id });
      grant.addOIDCScope("openid email profile groups");
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
  }

  const env = {
    SIGNALBOX_OIDC_ISSUER: issuer,
    SIGNALBOX_OIDC_CLIENT_ID: client.client_id,
    SIGNALBOX_OIDC_CLIENT_SECRET: client.client_secret,
  };
  return { env, users, serve };
}
