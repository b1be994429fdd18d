import { type Declarations, isJsonObject, type Json, type Param, payloadType } from "@signalbox/model";
import { useMemo, useState } from "react";
import { type FieldTexts, fieldsOf, parseJsonText, readFields, textsOf } from "./payload-fields.ts";

type Tab = "form" | "json";
/** Among the faults, that of the JSON as a whole. */
export const WHOLE = "payload";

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
    editJson(text: string) {
      setJson(text);
      // Or a form would hide this text when another signal, one with parameters, is chosen.
      setTab("json");
    },
    edit(id: string, text: string) {
      setEdits({ ...edits, [id]: text });
      setFaults({ ...faults, [id]: "" });
    },
    switchTo(next: Tab) {
      const formAsJson = JSON.stringify(readFields(fields, edits, base).payload, null, 2);
      if (next === "json") setJson(formAsJson);
      // Unless the JSON was changed the form stays as it was, with any text that the JSON had no place for.
      else if (json !== formAsJson) {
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
