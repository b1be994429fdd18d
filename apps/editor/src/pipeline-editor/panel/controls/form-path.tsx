import { Copyable } from "../form/copyable.tsx";
import { asText } from "../form/form-model.ts";
import { usePublicUrl } from "../form/use-public-url.ts";
import type { ControlProps } from "./control-props.ts";
import { LiteralInput } from "./text.tsx";

export function FormPathControl(props: ControlProps) {
  const path = asText(props.value);
  const url = `${usePublicUrl()}/forms/${path}`;
  return (
    <>
      <LiteralInput {...props} className="font-mono text-xs" />
      {path && <Copyable text={url} label="Copy the form's address" />}
    </>
  );
}
