import type { Declarations, SignalDeclaration } from "@signalbox/model";
import { useState } from "react";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { DeclarationDialog } from "./declaration-dialog.tsx";
import { SignalFields } from "./signal-fields.tsx";

export interface EditProps {
  /** Empty for a new one. */
  name: string;
  declarations: Declarations;
  onClose(): void;
}

export function SignalDialog({ name, declarations: { signals, models }, onClose }: EditProps) {
  const [edited, setEdited] = useState<SignalDeclaration>();
  const declaration = edited ?? signals.get(name) ?? { params: [] };
  return (
    <DeclarationDialog
      change={{ kind: "signal", name, declaration }}
      edited={edited !== undefined}
      taken={[...signals.keys()]}
      onRevert={() => setEdited(undefined)}
      onClose={onClose}
    >
      <Field label="Description" optional>
        <Input
          placeholder="What has happened when this is emitted"
          value={declaration.description ?? ""}
          onChange={({ target }) => setEdited({ ...declaration, description: target.value || undefined })}
        />
      </Field>
      <SignalFields declaration={declaration} onChange={setEdited} models={[...models.keys()]} />
    </DeclarationDialog>
  );
}
