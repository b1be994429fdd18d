import type { Account } from "@signalbox/model";
import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { meQuery } from "../api/queries.ts";
import { listQuery } from "../api/route-query.ts";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Page, PageHeader } from "../ui/page.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";
import { toast } from "../ui/toast.tsx";
import { NewPasswordField } from "./new-password-field.tsx";
import { PlainForm } from "./plain-form.tsx";
import { SignInList } from "./sign-in-list.tsx";

export function AccountPage() {
  const account = useQuery(meQuery).data?.account;
  return (
    <Page title="Your account">
      <PageHeader title="Your account" description={account?.email} />
      {account ? <OwnAccount account={account} /> : <EmptyState icon={KeyRound} title="A token has no account" />}
    </Page>
  );
}

function OwnAccount({ account }: { account: Account }) {
  const signIns = useQuery(listQuery("GET /api/me/sign-ins"));
  const usesPassword = signIns.data?.some(({ current, method }) => current && method !== "single-sign-on");
  async function changePassword(textOf: (name: string) => string) {
    await api.request("POST /api/me/password", { body: { current: textOf("current"), password: textOf("password") } });
    toast.success("Your password has been changed.");
    refreshShown();
  }
  return (
    <div className="flex-1 overflow-y-auto bg-canvas">
      <div className="mx-auto flex w-full max-w-xl flex-col gap-8 px-4 py-8">
        <SettingsCard
          title="Sign-ins"
          description="The browsers in which you are signed in. End any that you do not know."
        >
          {signIns.data ? (
            <SignInList
              signIns={signIns.data}
              onEnd={(signIn) => api.request("DELETE /api/me/sign-ins/:signIn", { params: { signIn } })}
            />
          ) : (
            <Pending query={signIns} />
          )}
        </SettingsCard>
        {usesPassword && (
          <SettingsCard title="Password" description="Changing it ends your other sign-ins.">
            <div className="p-4">
              <PlainForm submitLabel="Change the password" onSubmit={changePassword}>
                <input hidden readOnly autoComplete="username" value={account.email} />
                <Field label="Current password">
                  <Input name="current" type="password" autoComplete="current-password" required />
                </Field>
                <NewPasswordField label="New password" />
              </PlainForm>
            </div>
          </SettingsCard>
        )}
      </div>
    </div>
  );
}
