import { accountIdOf } from "@signalbox/engine";
import { Fault } from "@signalbox/model";
import { refuseStrangerIfBusy } from "../http/admission.ts";
import type { Services } from "../services.ts";
import type { Accounts, Person } from "./accounts.ts";
import { newInvitation } from "./invitations.ts";

const LIFETIME_MS = 3_600_000;
/** So that nobody can fill another's mailbox. */
const PAUSE_MS = 10 * 60_000;

/** Someone with no password signs in through the provider, which a mailed link must not get around. */
function mayReset(person: Person | undefined): person is Person {
  const { password, reset } = person?.credentials ?? {};
  // One that seems to be from the future was made before the clock was set back.
  const isRecent = reset !== undefined && Math.abs(Date.parse(reset.expiresAt) - LIFETIME_MS - Date.now()) < PAUSE_MS;
  return password !== undefined && !person?.account.disabled && !isRecent;
}

async function mailLink({ mail, options }: Services, accounts: Accounts, found: Person): Promise<void> {
  const { url, stored } = newInvitation(options, found.account.id, LIFETIME_MS);
  const tooSoon = new Fault("too-soon", "A link has just been sent.");
  try {
    await accounts.change(found.account, { by: { kind: "server" }, action: "mail-password-reset" }, (person) => {
      if (!mayReset(person)) throw tooSoon;
      return { credentials: { reset: stored } };
    });
  } catch (error) {
    if (error === tooSoon) return;
    throw error;
  }
  const text = `Open this link within an hour to choose a new password:\n\n${url}\n\nIf you did not ask for it, ignore this message. Your password stays as it is.`;
  await mail?.send({ to: found.account.email, subject: "Reset your Signalbox password", text });
}

/**
 * Its result has a link mailed that sets a new password, if the address is one that may have it. That waits only for
 * what it does for any address, so that its delay does not tell who has an account.
 */
export function passwordResets(services: Services, accounts: Accounts): (address: string) => Promise<void> {
  const underWay = new Set<string>();
  return async (address) => {
    if (!services.mail) return;
    refuseStrangerIfBusy(services);
    const id = accountIdOf(address);
    const found = await accounts.find(id);
    if (!mayReset(found) || underWay.has(id)) return;
    underWay.add(id);
    mailLink(services, accounts, found)
      .catch((err) => services.log.error({ err }, "A password reset failed"))
      .finally(() => underWay.delete(id));
  };
}
