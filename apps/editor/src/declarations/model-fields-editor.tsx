import type { JsonSchema } from "@signalbox/model";
import { AddButton } from "../expression-field/row-parts.tsx";
import { type NamedRow, useNamedRows } from "../expression-field/use-named-rows.ts";
import {
  FIELD_TYPES,
  fieldsOf,
  fieldTypeOf,
  isList,
  itemOf,
  type ModelField,
  otherKeywords,
  withFields,
  withFieldType,
  withItem,
  withList,
} from "./model-fields.ts";
import { optionsOf, TypedRow, type Typing } from "./typed-row.tsx";

interface ModelFieldsEditorProps {
  schema: JsonSchema;
  onChange(schema: JsonSchema): void;
  /** The number of the field that these are inside, such as "2.". */
  prefix?: string;
}

export function ModelFieldsEditor({ schema, onChange, prefix = "" }: ModelFieldsEditorProps) {
  const { rows, add } = useNamedRows(fieldsOf(schema), (fields) => onChange(withFields(schema, fields)));
  return (
    <div className="flex flex-col gap-2">
      {rows.map((row, index) => (
        <FieldRow key={row.key} row={row} number={`${prefix}${index + 1}`} />
      ))}
      <AddButton onClick={() => add({ schema: { type: "string" }, required: true })}>
        {prefix ? "Add a field inside" : "Add a field"}
      </AddButton>
    </div>
  );
}

function FieldRow({ row, number }: { row: NamedRow<ModelField>; number: string }) {
  const { schema, required } = row.value;
  const item = itemOf(schema);
  const type = fieldTypeOf(item);
  const others = otherKeywords(schema);
  const setItem = (next: JsonSchema) => row.setValue({ schema: withItem(schema, next), required });

  function change({ type: chosen, list, optional }: Partial<Typing>) {
    const fieldType = FIELD_TYPES.find((name) => name === chosen);
    if (fieldType) setItem(withFieldType(item, fieldType));
    if (list !== undefined) row.setValue({ schema: withList(schema, list), required });
    if (optional !== undefined) row.setValue({ schema, required: !optional });
  }

  return (
    <div className="flex flex-col gap-1.5">
      <TypedRow
        row={row}
        label={`Field ${number}`}
        type={type ?? ""}
        list={isList(schema)}
        optional={!required}
        onChange={change}
        types={
          <>
            {optionsOf(FIELD_TYPES)}
            {!type && <option value="">see JSON Schema</option>}
          </>
        }
      />
      {others.length > 0 && <p className="-mt-1 pl-0.5 text-faint text-xs">Its schema also has {others.join(", ")}.</p>}
      {type === "object" && (
        <div className="mb-1 ml-2.5 border-line-strong border-l pl-3">
          <ModelFieldsEditor schema={item} onChange={setItem} prefix={`${number}.`} />
        </div>
      )}
    </div>
  );
}
