import type { Json } from "@signalbox/model";
import { Field } from "../ui/field.tsx";
import { Input, Select, Textarea } from "../ui/input.tsx";
import { Tabs } from "../ui/tabs.tsx";
import type { PayloadField } from "./payload-fields.ts";
import { type PayloadDraft, WHOLE } from "./use-payload-draft.ts";

const TABS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
] as const;

export function PayloadForm({ draft }: { draft: PayloadDraft }) {
  const raw = (
    <Field label="Payload" hint="Any JSON value." error={draft.faults[WHOLE]}>
      <Textarea
        rows={7}
        spellCheck={false}
        className="font-mono text-xs"
        value={draft.json}
        onChange={(event) => draft.editJson(event.target.value)}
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
