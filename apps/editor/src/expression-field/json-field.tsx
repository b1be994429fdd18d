import { isJsonObject, isSameJson, type Json, type JsonObject } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { useState } from "react";
import { Field } from "../ui/field.tsx";
import { messageOf } from "../ui/format.ts";
import { CodeBox } from "./code-box.tsx";

interface JsonFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  className?: string;
  value: JsonObject | undefined;
  /** Called only with text that is a JSON object. */
  onChange(value: JsonObject): void;
  onFault?(faulty: boolean): void;
}

function readObject(text: string): JsonObject | string {
  try {
    const value: Json = readJson(text, "This");
    return isJsonObject(value) ? value : "This must be an object, between { and }.";
  } catch (error) {
    return messageOf(error);
  }
}

/** A JSON object as plain data, with no expressions. While the text is not one, the last that was stays stored. */
export function JsonField({ label, hint, value, onChange, onFault, ...box }: JsonFieldProps) {
  const [typed, setTyped] = useState<{ text: string; value: JsonObject | undefined; fault?: string }>();
  const shown = typed && isSameJson(typed.value, value) ? typed : undefined;
  function edit(text: string) {
    const read = readObject(text);
    const faulty = typeof read === "string";
    setTyped(faulty ? { text, value, fault: read } : { text, value: read });
    onFault?.(faulty);
    if (!faulty) onChange(read);
  }
  return (
    <Field label={label} hint={hint} error={shown?.fault}>
      <CodeBox language="json" {...box} value={shown?.text ?? JSON.stringify(value, null, 2) ?? ""} onChange={edit} />
    </Field>
  );
}
