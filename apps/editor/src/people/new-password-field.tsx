import { PASSWORD_LENGTH } from "@signalbox/model/scopes";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";

export function NewPasswordField({ label }: { label: string }) {
  return (
    <Field label={label} hint={`At least ${PASSWORD_LENGTH.least} characters. A few unrelated words make a good one.`}>
      <Input name="password" type="password" autoComplete="new-password" required minLength={PASSWORD_LENGTH.least} />
    </Field>
  );
}
