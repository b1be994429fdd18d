import { asObject, type Declarations, isJsonObject, type Json, type Param } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { type FormField, type FormTexts, formFieldsOf, readFilling, textsOf } from "@signalbox/model/form";
import { useMemo, useState } from "react";
import { messageOf } from "../ui/format.ts";

type Tab = "form" | "json";
/** Among the faults, that of the JSON as a whole. */
export const WHOLE = "";

export type PayloadDraft = ReturnType<typeof usePayloadDraft>;

/** A payload that is being written, in a form or as JSON. */
export function usePayloadDraft(params: readonly Param[], models: Declarations["models"], initial: Json = {}) {
  const fields = useMemo(() => formFieldsOf(params, models), [params, models]);
  const [base, setBase] = useState(initial);
  const [edits, setEdits] = useState<FormTexts>(new Map());
  const [json, setJson] = useState(() => JSON.stringify(initial, null, 2));
  const [chosenTab, setTab] = useState<Tab>(isJsonObject(initial) ? "form" : "json");
  const [faults, setFaults] = useState<FormTexts>(new Map());
  const tab = fields.length === 0 ? "json" : chosenTab;

  function readWhole(): Json | undefined {
    try {
      const value = readJson(json.trim() || "{}", "This");
      setFaults(new Map());
      return value;
    } catch (error) {
      setFaults(new Map([[WHOLE, messageOf(error)]]));
      return undefined;
    }
  }

  return {
    fields,
    tab,
    json,
    faults,
    texts: new Map([...textsOf(fields, base), ...edits]),
    editJson(text: string) {
      setJson(text);
      // Or a form would hide this text when another signal, one with parameters, is chosen.
      setTab("json");
    },
    edit(name: string, text: string) {
      setEdits(new Map(edits).set(name, text));
      setFaults(new Map(faults).set(name, ""));
    },
    /** Gives a file field its files, or with none, clears it. */
    attach({ key, name }: FormField, files: Json | undefined) {
      setBase((before) => {
        const { [key]: _, ...others } = asObject(before);
        return files === undefined ? others : { ...others, [key]: files };
      });
      setFaults(new Map(faults).set(name, ""));
    },
    switchTo(next: Tab) {
      const formAsJson = JSON.stringify(readFilling(fields, edits, base).payload, null, 2);
      if (next === "json") setJson(formAsJson);
      // Unless the JSON was changed the form stays as it was, with any text that the JSON had no place for.
      else if (json !== formAsJson) {
        const value = readWhole();
        if (value === undefined) return;
        if (!isJsonObject(value)) return setFaults(new Map([[WHOLE, "The form can show only an object."]]));
        setBase(value);
        setEdits(new Map());
      }
      setTab(next);
    },
    /** The payload; or undefined, once the form shows what is wrong. */
    read(): Json | undefined {
      if (tab === "json") return readWhole();
      const { payload, errors } = readFilling(fields, edits, base);
      setFaults(errors);
      return errors.size === 0 ? payload : undefined;
    },
  };
}
