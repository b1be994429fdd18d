import { BUILT_IN_TYPES, type Param } from "@signalbox/model";
import { AddButton } from "../expression-field/row-parts.tsx";
import { type DeclaredNames, useNamedRows } from "../expression-field/use-named-rows.ts";
import { optionsOf, TypedRow, type Typing } from "./typed-row.tsx";

interface ParamsEditorProps {
  params: readonly Param[];
  onChange(params: Param[]): void;
  /** The names of the Models that exist. */
  models: readonly string[];
  /** Without parameters, it begins with a new row that has the focus. */
  beginsRow?: boolean;
  declared?: DeclaredNames;
}

const NEW_ROW = { type: "string", list: false, optional: false };

const typingOf = ({ type, list = false, optional = false }: Param) => ({ type, list, optional });
const paramOf = ([name, { type, list, optional }]: [string, Typing]): Param => ({
  name,
  type,
  ...(list && { list }),
  ...(optional && { optional }),
});

export function ParamsEditor({ params, onChange, models, beginsRow, declared }: ParamsEditorProps) {
  const { rows, add } = useNamedRows(
    Object.fromEntries(params.map((param) => [param.name, typingOf(param)])),
    (named) => onChange(Object.entries(named).map(paramOf)),
    beginsRow ? NEW_ROW : undefined,
    declared,
  );
  const known = new Set([...BUILT_IN_TYPES, ...models]);
  return (
    <div className="flex flex-col gap-2.5">
      {rows.map((row, index) => (
        <TypedRow
          key={row.key}
          row={row}
          label={`Parameter ${index + 1}`}
          {...row.value}
          onChange={(change) => row.setValue({ ...row.value, ...change })}
          types={
            <>
              {optionsOf(BUILT_IN_TYPES)}
              {models.length > 0 && <optgroup label="Models">{optionsOf(models)}</optgroup>}
              {!known.has(row.value.type) && <option value={row.value.type}>{row.value.type} (missing)</option>}
            </>
          }
        />
      ))}
      <AddButton onClick={() => add(NEW_ROW)}>Add a parameter</AddButton>
    </div>
  );
}
