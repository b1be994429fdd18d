import { isDeepStrictEqual } from "node:util";
import { accountIdOf, indexKey } from "@signalbox/engine";
import { Fault } from "@signalbox/model";
import type { Context } from "hono";
import type { Env } from "../../http/handler.ts";
import type { Services } from "../../services.ts";
import type { SignIns } from "../sign-ins.ts";
import type { Vouched } from "./provider.ts";

const refusal = (message: string) => new Fault("forbidden", message, 403);

/**
 * Signs in whom the provider vouches for. The first time, a verified address finds their account or makes it. From then
 * on the provider's own id for them does, so someone who is later given that address does not get the account.
 */
export async function admit(c: Context<Env>, vouched: Vouched, { documents, options }: Services, signIns: SignIns) {
  const { subject, name, groups } = vouched;
  const link = `subject/${indexKey(JSON.stringify([subject.issuer, subject.id]))}`;
  const linkedAddress = (await documents.get<string>(link))?.value;
  const linked = linkedAddress === undefined ? undefined : await signIns.accounts.find(accountIdOf(linkedAddress));
  const email = isDeepStrictEqual(linked?.credentials.subject, subject) ? linkedAddress : vouched.email;
  if (email === undefined) {
    throw refusal(
      "Your provider gave no verified email address for you. Verify it there, or ask an admin to invite you.",
    );
  }
  const isWelcome = options.singleSignOn?.domains.some((domain) => domain === "*" || email.endsWith(`@${domain}`));
  const plan: Parameters<SignIns["open"]>[3] = (person) => {
    const known = person?.credentials.subject;
    if (known?.issuer === subject.issuer && known.id !== subject.id) {
      throw refusal(`The account for ${email} belongs to another user of your provider. Ask an admin to reset it.`);
    }
    if (!person && !isWelcome) {
      throw refusal(
        `There is no account for ${email}. Ask an admin to invite you, or to add your domain to SIGNALBOX_OIDC_DOMAINS.`,
      );
    }
    return {
      change: (current) => ({ name: current?.name ?? (name || null), providerGroups: groups }),
      credentials: { subject, invitation: undefined },
      documents: [{ id: link, value: email }],
    };
  };
  await signIns.open(c.env, email, "single-sign-on", plan, { groups });
}
