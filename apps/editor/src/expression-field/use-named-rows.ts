import type { Json } from "@signalbox/model";
import { useDraft } from "./use-draft.ts";

interface Row<Value> {
  key: number;
  /** As typed. */
  name: string;
  /** The last name that was fit to store. The value stays under it while the typed one is empty or taken. */
  storedName?: string;
  value: Value;
}

export interface NamedRow<Value> extends Row<Value> {
  fault?: string;
  /** Added by the user just now, so it takes the focus. */
  isNew: boolean;
  rename(name: string): void;
  setValue(value: Value): void;
  remove(): void;
}

/** Values under names that must be unique, as rows whose names can pass through any text on the way. */
export function useNamedRows<Value extends Json>(
  values: Record<string, Value>,
  onChange: (values: Record<string, Value>) => void,
  /** The value of a new row to show while there is no other. */
  first?: Value,
): { rows: NamedRow<Value>[]; add(value: Value): void } {
  const [rows, setRows] = useDraft<Record<string, Value>, Row<Value>[]>(
    values,
    onChange,
    (stored, replaced) =>
      first !== undefined && Object.keys(stored).length === 0
        ? [{ key: -1, name: "", value: first }]
        : rowsOf(stored, replaced),
    (draft) =>
      Object.fromEntries(
        draft.flatMap(({ storedName, value }) => (storedName === undefined ? [] : [[storedName, value]])),
      ),
  );
  const change = (next: Row<Value>[]) => setRows(storeFreeNames(next));
  const replace = (row: Row<Value>, part: Partial<Row<Value>>) =>
    change(rows.map((other) => (other === row ? { ...row, ...part } : other)));
  return {
    rows: rows.map((row) => ({
      ...row,
      fault: nameFault(row),
      isNew: row.key < 0,
      rename: (name) => replace(row, { name }),
      setValue: (value) => replace(row, { value }),
      remove: () => change(rows.filter((other) => other !== row)),
    })),
    add: (value) => change([...rows, { key: Math.min(0, ...rows.map(({ key }) => key)) - 1, name: "", value }]),
  };
}

/** If only values have changed, as when one reads the name being typed, the rows stay, and with them the focus. */
function rowsOf<Value>(stored: Record<string, Value>, replaced: Row<Value>[] = []): Row<Value>[] {
  const values = new Map<string | undefined, Value>(Object.entries(stored));
  const named = replaced.filter(({ storedName }) => storedName !== undefined);
  if (named.length === values.size && named.every(({ storedName }) => values.has(storedName)))
    return replaced.map((row) => ({
      ...row,
      value: values.has(row.storedName) ? (values.get(row.storedName) as Value) : row.value,
    }));
  return Object.entries(stored).map(([name, value], key) => ({ key, name, storedName: name, value }));
}

function storeFreeNames<Value>(rows: Row<Value>[]): Row<Value>[] {
  const taken = new Set(rows.map(({ storedName }) => storedName));
  return rows.map((row) => {
    if (row.name === "" || taken.has(row.name)) return row;
    taken.delete(row.storedName);
    taken.add(row.name);
    return { ...row, storedName: row.name };
  });
}

function nameFault({ name, storedName }: Row<unknown>): string | undefined {
  if (name === (storedName ?? "")) return undefined;
  const meanwhile = storedName === undefined ? "" : ` Until then it is “${storedName}”.`;
  return `${name === "" ? "Give it a name." : `“${name}” is taken. Choose another name.`}${meanwhile}`;
}
