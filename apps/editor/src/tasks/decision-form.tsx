import { type Declarations, type GivenDecision, type JsonObject, type Param, VERDICT } from "@signalbox/model";
import { decisionFormOf, decisionIn, type FormField, type FormTexts, textsOf } from "@signalbox/model/form";
import { useMutation } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { useState } from "react";
import { FieldControl, type FieldDraft } from "../payload/payload-form.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Field } from "../ui/field.tsx";
import { Textarea } from "../ui/input.tsx";

interface DecisionFormProps {
  fields: readonly Param[];
  models: Declarations["models"];
  onDecide(given: GivenDecision): Promise<unknown>;
}

const isOwnField = ({ name }: FormField) => name !== "comment" && name !== VERDICT;

/** It is no `form`, so that Enter in a field cannot approve. */
export function DecisionForm({ fields, models, onDecide }: DecisionFormProps) {
  const form = decisionFormOf(fields, models);
  const [texts, setTexts] = useState<FormTexts>(new Map());
  const [files, setFiles] = useState<JsonObject>({});
  const [faults, setFaults] = useState<FormTexts>(new Map());
  const sending = useMutation({ mutationFn: onDecide, meta: { quiet: true } });
  const draft: FieldDraft = {
    texts: new Map([...textsOf(form, files), ...texts]),
    faults,
    edit(name, text) {
      setTexts(new Map(texts).set(name, text));
      setFaults(new Map(faults).set(name, ""));
    },
    attach: ({ key }, chosen) =>
      setFiles(({ [key]: _, ...others }) => (chosen ? { ...others, [key]: chosen } : others)),
  };
  function button(approved: boolean) {
    const decide = () => {
      const { given, errors } = decisionIn(form, new Map(texts).set(VERDICT, String(approved)), files);
      setFaults(errors);
      if (given) sending.mutate(given);
    };
    const busy = sending.isPending && sending.variables.approved === approved;
    return { className: "h-11 flex-1 text-base", busy, disabled: sending.isPending, onClick: decide };
  }
  return (
    <div className="flex flex-col gap-4 max-md:[&_input]:h-11 max-md:[&_:is(input,select,textarea)]:text-[16px] max-md:[&_select]:h-11">
      {form.filter(isOwnField).map((field) => (
        <FieldControl key={field.name} field={field} draft={draft} forPeople />
      ))}
      <Field label="Comment" optional>
        <Textarea
          rows={2}
          maxLength={10_000}
          value={texts.get("comment") ?? ""}
          onChange={(event) => draft.edit("comment", event.target.value)}
        />
      </Field>
      {sending.error && <Callout tone="danger">{sending.error.message}</Callout>}
      <div className="flex gap-3">
        <Button variant="primary" icon={Check} {...button(true)}>
          Approve
        </Button>
        <Button icon={X} {...button(false)}>
          Reject
        </Button>
      </div>
    </div>
  );
}
