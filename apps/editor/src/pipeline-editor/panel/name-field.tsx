import { Field } from "../../ui/field.tsx";
import { type OnRename, useNameInput } from "./form/name-input.tsx";

export function NameField({ name, onRename }: { name: string; onRename: OnRename }) {
  const { input, error } = useNameInput(name, onRename);
  return (
    <Field label="Name" error={error}>
      {input}
    </Field>
  );
}
