import { StartRefused } from "../../startup/start-refused.ts";

export interface SingleSignOnSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string;
  /** Left out, the usual ones. */
  scopes?: string;
  groupsClaim: string;
  /** The domains whose people get an account by signing in. `*` stands for all, and anyone else needs an invitation. */
  domains: string[];
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Undefined if single sign-on is not set up. */
export function singleSignOnSettings(env: NodeJS.ProcessEnv): SingleSignOnSettings | undefined {
  const {
    SIGNALBOX_OIDC_ISSUER: issuer,
    SIGNALBOX_OIDC_CLIENT_ID: clientId,
    SIGNALBOX_OIDC_CLIENT_SECRET: clientSecret,
  } = env;
  if (!issuer && !clientId && !clientSecret) return undefined;
  if (!issuer || !clientId || !clientSecret) {
    throw new StartRefused(
      "Single sign-on needs all of SIGNALBOX_OIDC_ISSUER, SIGNALBOX_OIDC_CLIENT_ID and SIGNALBOX_OIDC_CLIENT_SECRET.",
    );
  }
  const url = URL.parse(issuer);
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK.test(url.hostname)))) {
    throw new StartRefused(
      "SIGNALBOX_OIDC_ISSUER must be an https:// address, unless the provider is on this machine.",
    );
  }
  return {
    issuer: url,
    clientId,
    clientSecret,
    scopes: env.SIGNALBOX_OIDC_SCOPES,
    groupsClaim: env.SIGNALBOX_OIDC_GROUPS_CLAIM ?? "groups",
    domains: env.SIGNALBOX_OIDC_DOMAINS?.toLowerCase().match(/[^\s,@]+/g) ?? [],
  };
}
