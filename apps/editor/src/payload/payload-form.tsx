import { type Control, type FormField, textOf, YES_OR_NO } from "@signalbox/model/form";
import { Field } from "../ui/field.tsx";
import { Input, Select, Textarea } from "../ui/input.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { FileInput } from "./file-input.tsx";
import { type PayloadDraft, WHOLE } from "./use-payload-draft.ts";

const TABS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
] as const;

export function PayloadForm({ draft }: { draft: PayloadDraft }) {
  const raw = (
    <Field label="Payload" hint="Any JSON value." error={draft.faults.get(WHOLE)}>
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
        : draft.fields.map((field) => <FieldControl key={field.name} field={field} draft={draft} />)}
    </Tabs>
  );
}

const TYPE_NAMES: Partial<Record<Control["kind"], string>> = {
  string: "text",
  number: "number",
  integer: "whole number",
  lines: "one on each line",
  json: "JSON",
  file: "file",
};

export type FieldDraft = Pick<PayloadDraft, "texts" | "faults" | "edit" | "attach">;

interface FieldControlProps {
  field: FormField;
  draft: FieldDraft;
  /** Those who write pipelines get a field's name in the payload and its type. Anyone else gets its label. */
  forPeople?: boolean;
}

export function FieldControl({ field, draft, forPeople }: FieldControlProps) {
  const { name, control, required } = field;
  const key = forPeople ? field.label : field.key;
  if (control.kind === "group") {
    return (
      <fieldset className="flex min-w-0 flex-col gap-3 rounded-lg border px-3 pt-1.5 pb-3">
        <legend className="px-1 font-medium text-xs">
          {key} {!required && <span className="font-normal text-faint">optional</span>}
        </legend>
        {control.fields.map((inner) => (
          <FieldControl key={inner.name} field={inner} draft={draft} forPeople={forPeople} />
        ))}
      </fieldset>
    );
  }
  const { kind } = control;
  const input = {
    value: draft.texts.get(name) ?? (kind === "checkbox" ? "false" : ""),
    onChange: (event: { target: { value: string } }) => draft.edit(name, event.target.value),
  };
  const options = kind === "choice" ? control.options : (kind === "verdict" || kind === "checkbox") && YES_OR_NO;
  return (
    <Field
      label={key}
      optional={!required}
      hint={field.help}
      error={draft.faults.get(name)}
      action={!(forPeople && kind === "string") && <span className="text-faint">{TYPE_NAMES[kind]}</span>}
    >
      {kind === "file" ? (
        <FileInput many={control.many} chosen={input.value} onChoose={(files) => draft.attach(field, files)} />
      ) : options ? (
        <Select {...input}>
          {kind !== "checkbox" && <option value="">{required ? "Choose…" : "Not set"}</option>}
          {options.map(({ label, value }) => (
            <option key={JSON.stringify(value)} value={textOf(value)}>
              {label}
            </option>
          ))}
        </Select>
      ) : kind === "json" || kind === "lines" ? (
        <Textarea rows={2} spellCheck={false} className="font-mono text-xs" {...input} />
      ) : (
        <Input {...input} />
      )}
    </Field>
  );
}
