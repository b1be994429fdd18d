import { Fault, type JsonObject } from "@signalbox/model";
import { configFromCurl } from "@signalbox/nodes";
import { type ClipboardEvent, useState } from "react";
import { ExpressionField } from "../../../expression-field/expression-field.tsx";
import { Input } from "../../../ui/input.tsx";
import { toast } from "../../../ui/toast.tsx";
import { credentialsIn } from "../../draft/credentials.ts";
import { PastedCredentialsDialog } from "../form/credentials.tsx";
import { useForm } from "../form/form-context.ts";
import { asText } from "../form/form-model.ts";
import type { ControlProps } from "./control-props.ts";

export const LiteralInput = ({ field, value, onChange, className }: ControlProps & { className?: string }) => (
  <Input
    spellCheck={false}
    className={className}
    placeholder={field.placeholder}
    value={asText(value)}
    onChange={({ target }) => onChange(target.value || undefined)}
  />
);

export function TextControl(props: ControlProps) {
  const { field, value, onChange } = props;
  const { config, set } = useForm();
  const [pasted, setPasted] = useState<JsonObject>();
  if (field.literal) return <LiteralInput {...props} />;

  function fillFromCurl(event: ClipboardEvent) {
    const text = event.clipboardData.getData("text/plain");
    if (!/^\s*(\$\s+)?curl(\.exe)?\s/.test(text)) return;
    event.preventDefault();
    event.stopPropagation();
    try {
      const kept = Object.entries(config).filter(([name]) => field.curl?.keeps.includes(name));
      const filled = { ...Object.fromEntries(kept), ...configFromCurl(text) };
      if (credentialsIn(filled).length > 0) return setPasted(filled);
      set([], filled);
      toast.success("The request is filled in from the curl command.");
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      toast.error(error);
    }
  }

  const multiline = field.control.kind === "multiline";
  return (
    <div onPasteCapture={field.curl && fillFromCurl}>
      <ExpressionField
        value={asText(value)}
        onChange={(text) => onChange(text || undefined)}
        placeholder={field.placeholder}
        multiline={multiline}
        className={multiline ? "min-h-18" : undefined}
      />
      {pasted && <PastedCredentialsDialog config={pasted} onClose={() => setPasted(undefined)} />}
    </div>
  );
}
