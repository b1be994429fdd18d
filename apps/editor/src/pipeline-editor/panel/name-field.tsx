import { useState } from "react";
import { Field } from "../../ui/field.tsx";
import { Input } from "../../ui/input.tsx";

interface NameFieldProps {
  name: string;
  /** Gives the reason if the name is refused. */
  onRename(name: string): string | undefined;
}

/** A rename rewrites every reference, so unlike other fields it waits for Enter or for the focus to leave. */
export function NameField({ name, onRename }: NameFieldProps) {
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<string>();

  function settle(fault?: string) {
    setRefusal(fault);
    if (!fault) setTyped(undefined);
  }
  const commit = () => typed !== undefined && settle(onRename(typed.trim()));

  return (
    <Field label="Name" error={refusal && <span role="alert">{`${refusal} It is still “${name}”.`}</span>}>
      <Input
        spellCheck={false}
        value={typed ?? name}
        onChange={({ target }) => {
          setTyped(target.value);
          setRefusal(undefined);
        }}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.nativeEvent.isComposing) commit();
          if (event.key === "Escape" && typed !== undefined) {
            event.preventDefault();
            settle();
          }
        }}
      />
    </Field>
  );
}
