import type { ComponentProps } from "react";
import { useDraft } from "../../../expression-field/use-draft.ts";
import { Input } from "../../../ui/input.tsx";

interface NumberInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: number | undefined;
  onChange(value: number | undefined): void;
}

const readNumber = (text: string) => (text !== "" && Number.isFinite(Number(text)) ? Number(text) : undefined);

export function NumberInput({ value, onChange, ...props }: NumberInputProps) {
  const [text, setText] = useDraft(value, onChange, (stored) => String(stored ?? ""), readNumber);
  return (
    <Input
      type="number"
      step="any"
      onFocus={({ target }) => target.select()}
      {...props}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}
