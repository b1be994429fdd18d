import { connectorNameSchema } from "@signalbox/model";
import type { Connector, ConnectorChange, ConnectorOutcome } from "@signalbox/model/api";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useSaving } from "../api/use-saving.ts";
import { BreakList } from "../declarations/breaks.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { formatCount, plural } from "../ui/format.ts";
import { Input } from "../ui/input.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { VENDORS } from "./vendors.ts";

const SOURCES = [
  { value: "url", label: "From a URL" },
  { value: "file", label: "From a file" },
] as const;
const MOST_NAMED = 12;

interface Source {
  from: "url" | "file";
  url: string;
  file?: File;
}

async function changeOf({ from, url, file }: Source): Promise<ConnectorChange> {
  if (from === "url" || !file) return { url: url.trim() };
  const { toText } = await import("@signalbox/model/file");
  return { document: toText(new Uint8Array(await file.arrayBuffer()), "The document") };
}

function SourceFields({ source, onChange }: { source: Source; onChange(source: Source): void }) {
  return (
    <>
      <Segmented
        label="Where the document is"
        value={source.from}
        onValueChange={(from) => onChange({ ...source, from })}
        options={SOURCES}
      />
      {source.from === "url" ? (
        <Field key="url" label="Document URL" hint="OpenAPI 2.0, 3.0 or 3.1, as JSON or YAML. The server fetches it.">
          <Input
            required
            type="url"
            placeholder="https://api.example.com/openapi.json"
            value={source.url}
            onChange={({ target }) => onChange({ ...source, url: target.value })}
          />
        </Field>
      ) : (
        <Field key="file" label="Document" hint="OpenAPI 2.0, 3.0 or 3.1, as one JSON or YAML file.">
          <Input
            required
            type="file"
            accept=".json,.yaml,.yml"
            className="h-auto py-1.5 file:mr-3 file:font-medium file:text-accent"
            onChange={({ target }) => onChange({ ...source, file: target.files?.[0] })}
          />
        </Field>
      )}
    </>
  );
}

export function AddDialog({ onAdded, onClose }: { onAdded(connector: Connector): void; onClose(): void }) {
  const [name, setName] = useState("");
  const [source, setSource] = useState<Source>({ from: "url", url: "" });
  const fault = name && connectorNameSchema.safeParse(name).error?.issues[0]?.message;
  const adding = useSaving(
    async () =>
      api.request("PUT /api/connectors/:name", {
        params: { name },
        body: await changeOf(source),
        headers: { "if-match": '"0"' },
      }),
    onAdded,
    (connector) => `${name} is added, with ${plural(connector.operations, "operation")}.`,
  );
  return (
    <ConfirmDialog
      size="md"
      title="New connector"
      description="Each operation of the API's OpenAPI document becomes a node."
      confirmLabel="Add"
      busy={adding.isPending}
      error={adding.error}
      onConfirm={() => fault || adding.mutate()}
      onOpenChange={onClose}
    >
      <fieldset className="flex flex-wrap gap-1.5">
        <legend className="mb-1.5 font-medium text-xs">Well-known APIs</legend>
        {VENDORS.map(([vendor, url]) => (
          <Button
            key={vendor}
            size="sm"
            aria-pressed={source.from === "url" && source.url === url}
            className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => {
              setName(vendor.toLowerCase());
              setSource({ from: "url", url });
            }}
          >
            {vendor}
          </Button>
        ))}
      </fieldset>
      <Field label="Name" hint="Pipelines call the connector by it." error={fault && `A name ${fault}.`}>
        <Input
          required
          spellCheck={false}
          placeholder="crm"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <SourceFields source={source} onChange={setSource} />
    </ConfirmDialog>
  );
}

function Differences({ changes, breaks, server, current }: ConnectorOutcome & { current: Connector }) {
  const kinds = (["added", "changed", "removed"] as const).filter((kind) => changes[kind].length > 0);
  return (
    <>
      {kinds.length === 0 && <p>No operation changes.</p>}
      {kinds.map((kind) => (
        <div key={kind}>
          <h3 className="font-medium">{`${plural(changes[kind].length, "operation")} ${kind}`}</h3>
          <p className="wrap-anywhere font-mono text-muted text-xs">
            {changes[kind].slice(0, MOST_NAMED).join(", ")}
            {changes[kind].length > MOST_NAMED && ` and ${formatCount(changes[kind].length - MOST_NAMED)} more`}
          </p>
        </div>
      ))}
      {server !== current.server && !current.baseUrl && (
        <Callout tone="warning">
          The document now names {server ?? "no base URL"}.
          {current.authOrigin && ` The authentication still goes only to ${current.authOrigin}.`}
        </Callout>
      )}
      {breaks.length === 0 ? (
        <Callout tone="success">Every published pipeline fits the new document.</Callout>
      ) : (
        <>
          <Callout tone="warning">
            These pipelines do not fit the new document. They keep their operations and go on running, but must be
            mended before they are published again.
          </Callout>
          <div className="rounded-md border">
            <BreakList breaks={breaks} />
          </div>
        </>
      )}
    </>
  );
}

/** It first shows what a newer document would change, and then takes it. */
export function UpdateDialog({ current, onClose }: { current: Connector; onClose(): void }) {
  const { name } = current;
  const [source, setSource] = useState<Source>({ from: current.url ? "url" : "file", url: current.url ?? "" });
  const send = async (dryRun: boolean) =>
    api.request("PUT /api/connectors/:name", { params: { name }, query: { dryRun }, body: await changeOf(source) });
  const comparing = useMutation({ mutationFn: () => send(true), meta: { quiet: true } });
  const updating = useSaving(
    () => send(false),
    onClose,
    () => `${name} is updated.`,
  );
  const step = comparing.data ? updating : comparing;
  return (
    <ConfirmDialog
      size="md"
      title={`Update ${name}`}
      description="Published versions keep their operations until they are published again."
      confirmLabel={comparing.data ? "Update" : "Compare"}
      busy={step.isPending}
      error={step.error}
      onConfirm={() => step.mutate()}
      onOpenChange={onClose}
    >
      {comparing.data ? (
        <Differences {...comparing.data} current={current} />
      ) : (
        <SourceFields source={source} onChange={setSource} />
      )}
    </ConfirmDialog>
  );
}
