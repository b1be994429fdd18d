import { Link } from "@tanstack/react-router";
import { useRef } from "react";
import { api, requestOutsideApi } from "../api/client.ts";
import { NewPasswordField } from "../people/new-password-field.tsx";
import { PlainForm } from "../people/plain-form.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { FrontDoor } from "./front-door.tsx";

/** Where the link that a start prints leads while there is no account. */
export function WelcomePage() {
  // If the password is refused, the account has been made all the same.
  const invitations = useRef(new Map<string, string>()).current;
  async function makeAccount(textOf: (name: string) => string) {
    const email = textOf("email");
    const body = { email, name: textOf("name").trim() || undefined, scopes: ["admin" as const] };
    const invitation = invitations.get(email) ?? (await api.request("POST /api/users", { body })).invitation;
    invitations.set(email, invitation);
    await requestOutsideApi(new URL(invitation).pathname, { password: textOf("password") });
    location.replace("/");
  }
  const footer = (
    <Link to="/pipelines" className="link py-1">
      Look around first
    </Link>
  );
  return (
    <FrontDoor title="Welcome" heading="Welcome to Signalbox" footer={footer}>
      <p className="text-muted">Make the first account. It is an admin's, and can invite everybody else.</p>
      <PlainForm submitLabel="Create account" onSubmit={makeAccount}>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" autoFocus required />
        </Field>
        <Field label="Name" optional>
          <Input name="name" autoComplete="name" maxLength={200} />
        </Field>
        <NewPasswordField label="Password" />
      </PlainForm>
    </FrontDoor>
  );
}
