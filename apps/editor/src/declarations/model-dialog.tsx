import { BUILT_IN_TYPES, type JsonObject, type JsonSchema } from "@signalbox/model";
import { useState } from "react";
import { JsonField } from "../expression-field/json-field.tsx";
import { inferSchema } from "../payload/infer-schema.ts";
import { Callout } from "../ui/callout.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { DeclarationDialog } from "./declaration-dialog.tsx";
import { ModelFieldsEditor } from "./model-fields-editor.tsx";
import type { EditProps } from "./signal-dialog.tsx";

const TABS = [
  { value: "fields", label: "Fields" },
  { value: "example", label: "From JSON" },
  { value: "schema", label: "JSON Schema" },
] as const;

const EMPTY: JsonSchema = { type: "object", properties: {} };

export function ModelDialog({ name, declarations: { models, signals }, onClose }: EditProps) {
  const [edited, setEdited] = useState<JsonSchema>();
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("fields");
  const [example, setExample] = useState<JsonObject>();
  const [faulty, setFaulty] = useState(false);
  const schema = edited ?? models.get(name)?.schema ?? EMPTY;
  const users = [...signals].flatMap(([signal, { params }]) =>
    params.some(({ type }) => type === name) ? signal : [],
  );
  const hasFields = [schema.type ?? "object"].flat().includes("object");
  const fields = <ModelFieldsEditor schema={schema} onChange={setEdited} />;
  return (
    <DeclarationDialog
      change={{ kind: "model", name, declaration: { schema } }}
      edited={edited !== undefined}
      taken={[...BUILT_IN_TYPES, ...models.keys()]}
      faulty={faulty}
      onRevert={() => setEdited(undefined)}
      onClose={onClose}
    >
      <Tabs
        label="How to edit the Model"
        tabs={TABS}
        value={tab}
        onValueChange={(next) => {
          setTab(next);
          setFaulty(false);
        }}
        panelClassName="min-h-44 gap-4 pt-4"
      >
        {tab === "fields" &&
          (hasFields ? (
            fields
          ) : (
            <Callout>This Model is not an object, so it has no fields. Edit it as JSON Schema.</Callout>
          ))}
        {tab === "example" && (
          <>
            <JsonField
              label="Example"
              hint="Paste a real value. The fields that it has replace those of the Model."
              placeholder='{ "id": "A-17", "total": 12.5, "items": [{ "sku": "tea" }] }'
              className="max-h-48 min-h-28"
              value={example}
              onFault={setFaulty}
              onChange={(pasted) => {
                setExample(pasted);
                setEdited(inferSchema(pasted));
              }}
            />
            {example && fields}
          </>
        )}
        {tab === "schema" && (
          <JsonField
            label="Schema"
            hint="JSON Schema 2020-12."
            className="min-h-36"
            value={schema}
            onChange={setEdited}
            onFault={setFaulty}
          />
        )}
      </Tabs>
      {users.length > 0 && (
        <p className="text-muted text-xs">Signals with a parameter of this Model: {users.join(", ")}.</p>
      )}
    </DeclarationDialog>
  );
}
