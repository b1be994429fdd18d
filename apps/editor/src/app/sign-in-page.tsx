import type { Me } from "@signalbox/model/api";
import type { SignInOptions } from "@signalbox/model/scopes";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, requestOutsideApi } from "../api/client.ts";
import { hasStatus, ME_KEY, queryClient } from "../api/query-client.ts";
import { PlainForm } from "../people/plain-form.tsx";
import { buttonClass } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { FrontDoor } from "./front-door.tsx";
import { destination, isSignInPath, LINK_FAULT } from "./sign-in.ts";

type Way = "password" | "token" | "reset";

function arrive(me: Me): void {
  if (isSignInPath()) location.replace(destination());
  else queryClient.setQueryData(ME_KEY, me);
}

const EmailField = () => (
  <Field label="Email">
    <Input name="email" inputMode="email" autoComplete="username" autoCapitalize="none" autoFocus required />
  </Field>
);

function PasswordForm() {
  const signIn = async (textOf: (name: string) => string) =>
    arrive(await api.request("POST /api/sign-in", { body: { email: textOf("email"), password: textOf("password") } }));
  return (
    <PlainForm submitLabel="Sign in" onSubmit={signIn} fault={LINK_FAULT}>
      <EmailField />
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </PlainForm>
  );
}

function TokenForm() {
  const signIn = (textOf: (name: string) => string) =>
    api.signIn(textOf("token").trim()).then(arrive, (error) => {
      throw hasStatus(error, 401) ? new Error("This token is wrong, or has been revoked.") : error;
    });
  return (
    <PlainForm submitLabel="Sign in" onSubmit={signIn} fault={LINK_FAULT}>
      <Field label="Token" hint="The link that the server printed when it started signs you in too.">
        <Input name="token" type="password" autoComplete="current-password" autoFocus required />
      </Field>
    </PlainForm>
  );
}

function ResetForm({ byMail }: { byMail: boolean }) {
  const [asked, setAsked] = useState(false);
  if (!byMail)
    return <p>Ask an admin to reset your password. They will give you a link with which to choose a new one.</p>;
  if (asked)
    return (
      <Callout tone="success">If that address has a password here, a link is on its way. It works for an hour.</Callout>
    );
  const ask = (textOf: (name: string) => string) =>
    requestOutsideApi("/auth/reset", { email: textOf("email") }).then(() => setAsked(true));
  return (
    <PlainForm submitLabel="Mail me a link" onSubmit={ask}>
      <EmailField />
    </PlainForm>
  );
}

export function SignInPage() {
  const options = useQuery({
    queryKey: ["sign-in options"],
    queryFn: () => requestOutsideApi<SignInOptions>("/auth/options"),
  });
  const [chosen, choose] = useState<Way>();
  if (!options.data) return <Pending query={options} />;
  const { singleSignOn, hasAccounts, resetsByMail } = options.data;
  const way = chosen ?? (hasAccounts ? "password" : "token");
  const offer = (other: Way, words: string) => (
    <button type="button" className="link py-1" onClick={() => choose(other)}>
      {words}
    </button>
  );
  const footer = (
    <div className="flex flex-wrap justify-center gap-x-4">
      {way === "password"
        ? offer("reset", "Forgot your password?")
        : hasAccounts && offer("password", "Sign in with your email")}
      {way === "password" && offer("token", "Use a token")}
    </div>
  );
  return (
    <FrontDoor
      title="Sign in"
      heading={way === "reset" ? "Reset your password" : "Sign in to Signalbox"}
      footer={footer}
    >
      {singleSignOn && way !== "reset" && (
        <>
          <a href={`${singleSignOn}?${new URLSearchParams({ next: destination() })}`} className={buttonClass()}>
            Continue with single sign-on
          </a>
          <p className="flex items-center gap-3 text-faint text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
            or
          </p>
        </>
      )}
      {way === "password" ? <PasswordForm /> : way === "token" ? <TokenForm /> : <ResetForm byMail={resetsByMail} />}
    </FrontDoor>
  );
}
