import type { JsonObject } from "@signalbox/model";
import type { Connector } from "@signalbox/model/api";
import { AUTH_FIELD, CREDENTIAL_FIELDS, type Fields } from "@signalbox/nodes";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useSaving } from "../api/use-saving.ts";
import { ConnectionPicker } from "../connections/connection-picker.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select } from "../ui/input.tsx";

const { type: typeField, ...FIELDS } = (AUTH_FIELD.control as { fields: Fields }).fields;
export const AUTH_TYPES = typeField?.control.kind === "select" ? typeField.control.options : [];

const fieldsOf = (type: string) => Object.entries(FIELDS).filter(([, { shownIf }]) => shownIf?.({ type }));

export function SettingsDialog({ connector, onClose }: { connector: Connector; onClose(): void }) {
  const { name, server } = connector;
  // Another person's change meanwhile is not overwritten.
  const [{ revision, auth: before, authHint, authOrigin }] = useState(connector);
  const [baseUrl, setBaseUrl] = useState(connector.baseUrl ?? "");
  const [typed, setTyped] = useState<JsonObject>(before ?? authHint ?? {});
  const type = `${typed.type ?? ""}`;
  const base = baseUrl.trim() || server || "";
  const origin = URL.parse(base)?.origin;

  const saving = useSaving(
    () => {
      const values = fieldsOf(type).flatMap(([field]) => (typed[field] ? [[field, typed[field]]] : []));
      const auth = type ? { type, ...Object.fromEntries(values) } : null;
      // Authentication that is set already moves to another origin only if a base URL names that.
      const isMoved = before && auth && origin !== authOrigin;
      const body = { baseUrl: baseUrl.trim() || (isMoved && server) || null, auth };
      return api.request("PUT /api/connectors/:name", {
        params: { name },
        body,
        headers: { "if-match": `"${revision}"` },
      });
    },
    onClose,
    () => `${name} is saved.`,
  );

  return (
    <ConfirmDialog
      size="md"
      title={`Set up ${name}`}
      description="These stay on this server. Every call from now on uses them, in live runs too."
      confirmLabel="Save"
      busy={saving.isPending}
      error={saving.error}
      onConfirm={() => saving.mutate()}
      onOpenChange={onClose}
    >
      <Field
        label="Base URL"
        optional={server !== undefined}
        hint={
          server
            ? "Set it for a site of your own, a sandbox or a mock. Left out, it is the document's."
            : "The document names none."
        }
      >
        <Input
          type="url"
          required={!server}
          placeholder={server ?? "https://api.example.com"}
          value={baseUrl}
          onChange={({ target }) => setBaseUrl(target.value)}
        />
      </Field>
      <Field label="Authentication" hint={type && origin && `It is sent only to ${origin}.`}>
        <Select value={type} onChange={({ target }) => setTyped({ ...typed, type: target.value })}>
          <option value="">None</option>
          {AUTH_TYPES.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      {fieldsOf(type).map(([field, { label, placeholder, control }]) => (
        <Field
          key={field}
          label={label}
          hint={
            CREDENTIAL_FIELDS.includes(field) &&
            "Paste it, or read a secret. It is stored encrypted, and not shown again."
          }
        >
          {control.kind === "connection" ? (
            <ConnectionPicker
              value={`${typed[field] ?? ""}`}
              onChange={(name = "") => setTyped({ ...typed, [field]: name })}
            />
          ) : (
            <Input
              spellCheck={false}
              placeholder={placeholder}
              value={`${typed[field] ?? ""}`}
              onFocus={({ target }) => target.select()}
              onChange={({ target }) => setTyped({ ...typed, [field]: target.value })}
            />
          )}
        </Field>
      ))}
    </ConfirmDialog>
  );
}
