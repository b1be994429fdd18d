import type { SignalDeclaration } from "@signalbox/model";
import { Switch } from "../ui/toggle.tsx";
import { ParamsEditor } from "./params-editor.tsx";

interface SignalFieldsProps {
  declaration: SignalDeclaration;
  onChange(declaration: SignalDeclaration): void;
  models: readonly string[];
  beginsRow?: boolean;
}

export function SignalFields({ declaration, onChange, ...rows }: SignalFieldsProps) {
  return (
    <>
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium text-xs">Parameters</legend>
        <ParamsEditor
          params={declaration.params}
          {...rows}
          onChange={(params) => onChange({ ...declaration, params })}
        />
      </fieldset>
      <Switch
        label={<span className="font-medium text-xs">Strict</span>}
        hint="Refuses a payload that does not match the parameters."
        checked={declaration.strict ?? false}
        onCheckedChange={(strict) => onChange({ ...declaration, strict: strict || undefined })}
      />
    </>
  );
}
