import { accountIdOf, accountOf } from "@signalbox/engine";
import { type Account, Fault, notFound, plainAddress } from "@signalbox/model";
import { SCOPES, type Scope } from "@signalbox/model/api";
import { listAccounts, listGroups } from "@signalbox/store";
import type { Caller, Handlers } from "../http/handler.ts";
import { checkedCursor, type PageQuery } from "../http/page.ts";
import type { Services } from "../services.ts";
import { isCurrent } from "./account-key.ts";
import type { Person } from "./accounts.ts";
import { newInvitation } from "./invitations.ts";
import type { SignIns } from "./sign-ins.ts";

/** The given fields, with each group and scope once. */
function tidied<Fields extends { groups?: string[]; scopes?: Scope[] }>(fields: Fields): Fields {
  const { groups, scopes } = fields;
  return {
    ...fields,
    ...(groups && { groups: [...new Set(groups)] }),
    ...(scopes && { scopes: SCOPES.filter((scope) => scopes.includes(scope)) }),
  };
}

function ownAccount({ account }: Caller): Account {
  if (account) return account;
  throw new Fault("not-found", "A token has no account. Sign in as a person.", 404);
}

const pageByText = ({ limit, cursor }: PageQuery) => ({ limit, after: checkedCursor(cursor, /^\P{C}+$/u) });

export function accountHandlers({ store, options }: Services, signIns: SignIns) {
  const { accounts, passwords } = signIns;

  async function personWith(id: string): Promise<Person> {
    const person = await accounts.find(id);
    if (person) return person;
    throw notFound("account", id);
  }

  /** An account has so few that they are one page. */
  async function signInsOf(id: string, { signInId }: Caller) {
    const open = (await personWith(id)).credentials.signIns.filter(isCurrent);
    return { signIns: open.map(({ hash: _, ...one }) => ({ ...one, current: one.id === signInId })), next: null };
  }

  return {
    "GET /api/users": async ({ query: { search = "", group, ...page } }) => {
      const beginning = plainAddress(search).replace(/\p{C}/gu, " ");
      const { rows, next } = await listAccounts(store, { beginning, group }, pageByText(page));
      return { users: rows.map(accountOf), next };
    },
    "POST /api/users": async ({ body: { email, ...fields }, actor, act }) => {
      const id = accountIdOf(email);
      const { url, stored } = newInvitation(options, id);
      const account = await accounts.change({ id, email }, act, (person) => {
        if (person) throw new Fault("address-taken", `There is already an account for "${email}".`);
        return { admin: actor, change: () => tidied(fields), credentials: { invitation: stored } };
      });
      return { ...account, invitation: url };
    },
    "GET /api/users/:id": async ({ params }) => (await personWith(params.id)).account,
    "PATCH /api/users/:id": async ({ params, body, actor, act }) =>
      accounts.change((await personWith(params.id)).account, act, () => ({
        admin: actor,
        change: () => tidied(body),
        // Enabling it again must not bring these back.
        credentials: body.disabled ? { signIns: [], invitation: undefined, reset: undefined } : {},
      })),
    "POST /api/users/:id/invitation": async ({ params, actor, act }) => {
      const { url, stored } = newInvitation(options, params.id);
      await accounts.change((await personWith(params.id)).account, act, (person) => {
        if (person?.account.disabled) throw new Fault("disabled", "The account is disabled. Enable it first.");
        return { admin: actor, credentials: { invitation: stored, reset: undefined, subject: undefined } };
      });
      return { invitation: url };
    },
    "GET /api/users/:id/sign-ins": (request) => signInsOf(request.params.id, request),
    "DELETE /api/users/:id/sign-ins": async ({ params, act }) =>
      signIns.end((await personWith(params.id)).account, act),
    "DELETE /api/users/:id/sign-ins/:signIn": async ({ params, act }) =>
      signIns.end((await personWith(params.id)).account, act, params.signIn),
    "GET /api/groups": async ({ query }) => {
      const { rows, next } = await listGroups(store, pageByText(query));
      return { groups: rows, next };
    },
    "GET /api/me/sign-ins": (request) => signInsOf(ownAccount(request).id, request),
    "DELETE /api/me/sign-ins/:signIn": (request) =>
      signIns.end(ownAccount(request), request.act, request.params.signIn),
    "POST /api/me/password": async (request) => {
      const { body, act, signInId } = request;
      const { account, credentials } = await personWith(ownAccount(request).id);
      const wrong = new Fault("wrong-password", "Your current password is wrong.");
      if (!(await passwords.matches(body.current, account.email, credentials.password))) throw wrong;
      const password = await passwords.hash(body.password, account.email);
      await accounts.change(account, act, (person) => {
        if (person?.credentials.password?.key !== credentials.password?.key) throw wrong;
        const own = person?.credentials.signIns.filter(({ id }) => id === signInId);
        return { credentials: { password, signIns: own, invitation: undefined, reset: undefined } };
      });
    },
  } satisfies Handlers;
}
