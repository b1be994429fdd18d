import { pipelineIdSchema } from "@signalbox/model";
import { type Connection, type ConnectionBody, connectionBodySchema, redirectUrlOf } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { type ComponentProps, useState } from "react";
import { api } from "../api/client.ts";
import { meQuery } from "../api/queries.ts";
import { useSaving } from "../api/use-saving.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select } from "../ui/input.tsx";
import { connectionsQuery } from "./connection-state.tsx";
import { PROVIDERS } from "./providers.ts";

type Texts = Partial<Record<keyof ConnectionBody, string>>;

function textsOf({ authorizationUrl, tokenUrl, clientId, scope, audience, resource, origins, params }: Connection) {
  const lists = { origins: origins.join(" "), params: String(new URLSearchParams(params)) };
  return { authorizationUrl, tokenUrl, clientId, scope, audience, resource, ...lists };
}

function bodyOf({ origins = "", params = "", ...texts }: Texts) {
  const filled = Object.entries(texts).flatMap(([name, text]) => (text?.trim() ? [[name, text.trim()]] : []));
  return connectionBodySchema.safeParse({
    ...Object.fromEntries(filled),
    origins: origins.match(/[^\s,]+/g) ?? [],
    ...(params.trim() && { params: Object.fromEntries(new URLSearchParams(params.trim())) }),
  });
}

interface ConnectionDialogProps {
  current?: Connection;
  onSaved?(name: string): void;
  onClose(): void;
}

export function ConnectionDialog({ current, onSaved, onClose }: ConnectionDialogProps) {
  const [typedName, setName] = useState(current?.name ?? "");
  const [texts, setTexts] = useState<Texts>(() => (current ? textsOf(current) : {}));
  const [isChecked, setChecked] = useState(false);
  const name = typedName.trim();
  const redirectUrl = redirectUrlOf(useQuery(meQuery).data?.server.publicUrl ?? location.origin, name || "NAME");
  const isTaken = useQuery(connectionsQuery).data?.some((one) => one.name === name) && !current;
  const { data: body, error } = bodyOf(texts);
  const [wrongName] = pipelineIdSchema.safeParse(name).error?.issues ?? [];
  const saving = useSaving(
    (body: ConnectionBody) => api.request("PUT /api/connections/:name", { params: { name }, body }),
    () => {
      onSaved?.(name);
      onClose();
    },
  );
  const nameFault = isTaken && saving.isIdle ? "A connection has this name." : wrongName && `It ${wrongName.message}.`;

  function field(key: keyof Texts, label: string, input: ComponentProps<"input"> = {}, hint?: string) {
    const issue = isChecked ? error?.issues.find(({ path }) => path[0] === key) : undefined;
    return (
      <Field label={label} optional={!input.required} hint={hint} error={issue && `It ${issue.message}.`}>
        <Input
          {...input}
          value={texts[key] ?? ""}
          onChange={({ target }) => setTexts({ ...texts, [key]: target.value })}
        />
      </Field>
    );
  }
  const required = (placeholder?: string) => ({ required: true, placeholder });
  const secret = {
    type: "password",
    autoComplete: "new-password",
    placeholder: current?.hasClientSecret ? "Unchanged" : "",
  };

  return (
    <ConfirmDialog
      size="md"
      title={current ? `Edit ${name}` : "New connection"}
      description={
        current
          ? "With another client, scope or address, it has to be connected again."
          : "Register an OAuth app with the provider, and copy its details here."
      }
      confirmLabel="Save"
      busy={saving.isPending}
      error={saving.error}
      onConfirm={() => (body && !nameFault ? saving.mutate(body) : setChecked(true))}
      onOpenChange={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        {!current && (
          <>
            <Field label="Name" error={isChecked && nameFault}>
              <Input required placeholder="google" value={typedName} onChange={({ target }) => setName(target.value)} />
            </Field>
            <Field label="Provider">
              <Select
                onChange={({ target }) =>
                  setTexts({ clientId: texts.clientId, clientSecret: texts.clientSecret, ...PROVIDERS[target.value] })
                }
              >
                {["Another", ...Object.keys(PROVIDERS)].map((provider) => (
                  <option key={provider}>{provider}</option>
                ))}
              </Select>
            </Field>
          </>
        )}
        <Field
          label="Redirect URL"
          hint="The provider asks for it when you register the app."
          className="sm:col-span-2"
        >
          <div className="flex items-center gap-2">
            <Input readOnly className="font-mono text-xs" value={redirectUrl} />
            <CopyButton label="Copy the redirect URL" text={redirectUrl} />
          </div>
        </Field>
        {field("clientId", "Client ID", required())}
        {field("clientSecret", "Client secret", secret)}
        {field("authorizationUrl", "Authorization URL", required("https://example.com/authorize"))}
        {field("tokenUrl", "Token URL", required("https://example.com/token"))}
      </div>
      {field(
        "origins",
        "API addresses",
        required("https://api.example.com"),
        "The token is sent to these, and nowhere else.",
      )}
      {field("scope", "Scope", { placeholder: "offline_access orders.read" })}
      <div className="grid gap-3 sm:grid-cols-2">
        {field("audience", "Audience")}
        {field("resource", "Resource")}
      </div>
      {field("params", "Further parameters", { placeholder: "access_type=offline&prompt=consent" })}
    </ConfirmDialog>
  );
}
