import { type Declarations, isJsonObject, type Json, type Param, payloadType } from "@signalbox/model";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "./button.tsx";
import { Callout } from "./callout.tsx";
import { Dialog } from "./dialog.tsx";
import { Field } from "./field.tsx";
import { messageOf } from "./format.ts";
import { Input, Select, Textarea } from "./input.tsx";
import { type FieldTexts, fieldsOf, type PayloadField, parseJsonText, readFields, textsOf } from "./payload-fields.ts";
import { Tabs } from "./tabs.tsx";

type Tab = "form" | "json";
const TABS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
] as const;
const WHOLE = "payload";

export type PayloadDraft = ReturnType<typeof usePayloadDraft>;

/** A payload that is being written, in a form or as JSON. */
export function usePayloadDraft(params: readonly Param[], models: Declarations["models"], initial: Json = {}) {
  const fields = useMemo(() => fieldsOf(payloadType(params, models)), [params, models]);
  const [base, setBase] = useState(initial);
  const [edits, setEdits] = useState<FieldTexts>({});
  const [json, setJson] = useState(() => JSON.stringify(initial, null, 2));
  const [chosenTab, setTab] = useState<Tab>(isJsonObject(initial) ? "form" : "json");
  const [faults, setFaults] = useState<FieldTexts>({});
  const tab = fields.length === 0 ? "json" : chosenTab;

  function readJson(): Json | undefined {
    const parsed = parseJsonText(json.trim() || "{}");
    setFaults("fault" in parsed ? { [WHOLE]: parsed.fault } : {});
    return "value" in parsed ? parsed.value : undefined;
  }

  return {
    fields,
    tab,
    json,
    faults,
    texts: { ...textsOf(fields, base), ...edits },
    setJson,
    edit(id: string, text: string) {
      setEdits({ ...edits, [id]: text });
      setFaults({ ...faults, [id]: "" });
    },
    switchTo(next: Tab) {
      if (next === "json") setJson(JSON.stringify(readFields(fields, edits, base).payload, null, 2));
      else {
        const value = readJson();
        if (value === undefined) return;
        if (!isJsonObject(value)) return setFaults({ [WHOLE]: "The form can show only an object." });
        setBase(value);
        setEdits({});
      }
      setTab(next);
    },
    /** The payload; or undefined, once the form shows what is wrong. */
    read(): Json | undefined {
      if (tab === "json") return readJson();
      const { payload, faults } = readFields(fields, edits, base);
      setFaults(faults);
      return Object.keys(faults).length === 0 ? payload : undefined;
    },
  };
}

export function PayloadForm({ draft }: { draft: PayloadDraft }) {
  const raw = (
    <Field label="Payload" hint="Any JSON value." error={draft.faults[WHOLE]}>
      <Textarea
        rows={7}
        spellCheck={false}
        className="font-mono text-xs"
        value={draft.json}
        onChange={(event) => draft.setJson(event.target.value)}
      />
    </Field>
  );
  if (draft.fields.length === 0) return raw;
  return (
    <Tabs
      label="How to write it"
      tabs={TABS}
      value={draft.tab}
      onValueChange={draft.switchTo}
      panelClassName="gap-3.5 pt-4"
    >
      {draft.tab === "json"
        ? raw
        : draft.fields.map((field) => <FieldControl key={field.id} field={field} draft={draft} />)}
    </Tabs>
  );
}

const TYPE_NAMES = { text: "text", number: "number", integer: "whole number", boolean: "", choice: "", json: "JSON" };

const choiceLabel = (choice: Json) =>
  choice === true ? "Yes" : choice === false ? "No" : typeof choice === "string" ? choice : JSON.stringify(choice);

function FieldControl({ field, draft }: { field: PayloadField; draft: PayloadDraft }) {
  const { id, name, kind } = field;
  if (kind === "group") {
    return (
      <fieldset className="flex min-w-0 flex-col gap-3 rounded-lg border px-3 pt-1.5 pb-3">
        <legend className="px-1 font-medium text-xs">
          {name}{" "}
          <span className="font-normal text-faint">
            {[field.title, !field.required && "optional"].filter(Boolean).join(", ")}
          </span>
        </legend>
        {field.fields.map((inner) => (
          <FieldControl key={inner.id} field={inner} draft={draft} />
        ))}
      </fieldset>
    );
  }
  const control = {
    value: draft.texts[id] ?? "",
    onChange: (event: { target: { value: string } }) => draft.edit(id, event.target.value),
  };
  return (
    <Field
      label={name}
      optional={!field.required}
      hint={field.description}
      error={draft.faults[id]}
      action={<span className="text-faint">{field.list ? "JSON list" : TYPE_NAMES[kind]}</span>}
    >
      {kind === "json" ? (
        <Textarea
          rows={2}
          spellCheck={false}
          className="font-mono text-xs"
          placeholder={field.list ? "[]" : '"text", 12 or {}'}
          {...control}
        />
      ) : kind === "boolean" || kind === "choice" ? (
        <Select {...control}>
          <option value="">{field.required ? "Choose…" : "Not set"}</option>
          {field.choices.map((choice) => (
            <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
              {choiceLabel(choice)}
            </option>
          ))}
        </Select>
      ) : (
        <Input {...control} />
      )}
    </Field>
  );
}

interface PayloadDialogProps {
  title: string;
  description?: ReactNode;
  params: readonly Param[];
  models: Declarations["models"];
  initial?: Json;
  submitLabel: string;
  /** The dialog closes once this resolves. If it rejects, the dialog shows why and keeps what was typed. */
  onSubmit: (payload: Json) => unknown;
  onClose: () => void;
  /** Further fields, above the payload. */
  children?: ReactNode;
}

/** Asks for a payload. Mount it to open it. */
export function PayloadDialog({
  params,
  models,
  initial,
  submitLabel,
  onSubmit,
  onClose,
  children,
  ...heading
}: PayloadDialogProps) {
  const draft = usePayloadDraft(params, models, initial);
  const [{ busy, fault }, setProgress] = useState<{ busy?: boolean; fault?: string }>({});

  async function submit() {
    const payload = draft.read();
    if (payload === undefined) return;
    setProgress({ busy: true });
    try {
      await onSubmit(payload);
      onClose();
    } catch (error) {
      setProgress({ fault: messageOf(error) });
    }
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog onOpenChange={onClose} onSubmit={submit} footer={footer} {...heading}>
      {children}
      <PayloadForm draft={draft} />
      {fault && <Callout tone="danger">{fault}</Callout>}
    </Dialog>
  );
}
