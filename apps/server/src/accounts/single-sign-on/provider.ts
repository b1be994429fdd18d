/* The exchange with an OpenID Connect provider: the authorization code flow, with PKCE. */
import { addressSchema, groupNameSchema } from "@signalbox/model";
import * as oidc from "openid-client";
import type { SingleSignOnSettings } from "./settings.ts";

/** What one attempt must bring back, which the browser keeps meanwhile. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** Who the provider says that someone is. */
export interface Vouched {
  subject: { issuer: string; id: string };
  /** Only an address that the provider has verified. */
  email?: string;
  name?: string;
  groups: string[];
}

type Claims = Record<string, unknown>;

/** Amazon Cognito gives `email_verified` as text, and Microsoft Entra ID has `xms_edov` in its place. */
const isVerified = (claims: Claims) => String(claims.email_verified ?? claims.xms_edov) === "true";

/** An address with a look-alike letter is left out: in lower case, the Kelvin sign would be somebody else's "k". */
const addressOf = (email: unknown) =>
  typeof email === "string" && email.normalize("NFKC") === email ? addressSchema.safeParse(email).data : undefined;

export class Provider {
  private constructor(
    private readonly settings: SingleSignOnSettings,
    private readonly configuration: oidc.Configuration,
    private readonly callbackUrl: string,
  ) {}

  static async discover(settings: SingleSignOnSettings, callbackUrl: string): Promise<Provider> {
    const { issuer, clientId, clientSecret } = settings;
    const authenticate: oidc.ClientAuth = (server, ...rest) => {
      const takesPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
      return (takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...rest);
    };
    const execute = issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [];
    const configuration = await oidc.discovery(issuer, clientId, undefined, authenticate, { execute, timeout: 10 });
    return new Provider(settings, configuration, callbackUrl);
  }

  async begin(): Promise<{ url: URL; attempt: Attempt }> {
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    // Some providers give groups only under this scope, and others refuse a scope that they do not know.
    const groups = this.configuration.serverMetadata().scopes_supported?.includes("groups") ? " groups" : "";
    const url = oidc.buildAuthorizationUrl(this.configuration, {
      redirect_uri: this.callbackUrl,
      scope: this.settings.scopes ?? `openid email profile${groups}`,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
    });
    return { url, attempt };
  }

  /** `query` is that of the request with which the browser came back. */
  async finish(query: string, { state, nonce, verifier }: Attempt): Promise<Vouched> {
    const { configuration, settings } = this;
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(this.callbackUrl + query), checks);
    // With a nonce to check, there is an ID token.
    const token = tokens.claims() as oidc.IDToken;
    const info: Claims = configuration.serverMetadata().userinfo_endpoint
      ? await oidc.fetchUserInfo(configuration, tokens.access_token, token.sub)
      : {};
    const { name, [settings.groupsClaim]: groups } = { ...info, ...token } as Claims;
    return {
      subject: { issuer: token.iss, id: token.sub },
      // An address and the word that it is verified must come from the same place.
      email: addressOf([token, info].find(isVerified)?.email),
      name: typeof name === "string" ? name.replace(/\p{Cc}/gu, "").slice(0, 200) : undefined,
      groups: [...new Set([groups].flat().flatMap((group) => groupNameSchema.safeParse(group).data ?? []))],
    };
  }
}
