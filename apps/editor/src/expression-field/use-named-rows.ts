import type { Json } from "@signalbox/model";
import { useState } from "react";
import { useDraft } from "./use-draft.ts";

interface Row<Value> {
  key: number;
  /** As typed. */
  name: string;
  /** The last name that was fit to store. The value stays under it while the typed one is empty or taken. */
  storedName?: string;
  value: Value;
  /** Its first name is still being typed, so nothing reads it yet. */
  isUnsettled?: boolean;
}

/** For rows whose names are read elsewhere. A new name is then not stored as it is typed, but given to `rename`. */
export interface DeclaredNames {
  /** Gives the reason if it is refused, or else a promise for when it is over. */
  rename(from: string, to: string): string | Promise<unknown>;
  remove?(name: string, remove: () => void): void;
}

interface Retyped {
  name: string;
  fault?: string;
  isSent?: boolean;
}

export interface NamedRow<Value> extends Row<Value> {
  fault?: string;
  /** Added by the user just now, so it takes the focus. */
  isNew: boolean;
  rename(name: string): void;
  /** The author has finished typing the name. Only a declared name has this. */
  commit?(): void;
  /** Drops what was typed, if anything was. */
  revert?(): void;
  setValue(value: Value): void;
  remove(): void;
}

/** Values under names that must be unique, as rows whose names can pass through any text on the way. */
export function useNamedRows<Value extends Json>(
  values: Record<string, Value>,
  onChange: (values: Record<string, Value>) => void,
  /** The value of a new row to show while there is no other. */
  first?: Value,
  declared?: DeclaredNames,
): { rows: NamedRow<Value>[]; add(value: Value): void } {
  // By the stored name. These are not in the rows, since they are no edit yet.
  const [retyped, setRetyped] = useState<ReadonlyMap<string | undefined, Retyped>>(new Map());
  const retype = (name: string, typing?: Retyped) =>
    setRetyped(
      (all) => new Map([...[...all].filter(([key]) => key !== name), ...(typing ? [[name, typing] as const] : [])]),
    );
  const [rows, setRows] = useDraft<Record<string, Value>, Row<Value>[]>(
    values,
    onChange,
    (stored, replaced) =>
      first !== undefined && Object.keys(stored).length === 0
        ? [{ key: -1, name: "", value: first, isUnsettled: true }]
        : rowsOf(stored, replaced && withRetypedNames(replaced, stored, retyped)),
    (draft) =>
      Object.fromEntries(
        draft.flatMap(({ storedName, value }) => (storedName === undefined ? [] : [[storedName, value]])),
      ),
  );
  const change = (next: Row<Value>[]) => setRows(storeFreeNames(next));
  const replace = (row: Row<Value>, part: Partial<Row<Value>>) =>
    change(rows.map((other) => (other === row ? { ...row, ...part } : other)));

  function commit(from: string, names: DeclaredNames) {
    const typing = retyped.get(from);
    if (!typing || typing.isSent) return;
    if (typing.name === from) return retype(from);
    const outcome = typing.name === "" ? "Give it a name." : names.rename(from, typing.name);
    if (typeof outcome === "string")
      return retype(from, { ...typing, fault: `${outcome} Until then it is “${from}”.` });
    retype(from, { name: typing.name, isSent: true });
    void outcome.then(() => retype(from));
  }

  function named(row: Row<Value>): NamedRow<Value> {
    const { storedName, isUnsettled } = row;
    const remove = () => change(rows.filter((other) => other !== row));
    const plain = {
      ...row,
      fault: nameFault(row),
      isNew: row.key < 0,
      rename: (name: string) => replace(row, { name }),
      setValue: (value: Value) => replace(row, { value }),
      remove,
    };
    if (!declared || storedName === undefined) return plain;
    if (isUnsettled) return { ...plain, commit: () => replace(row, { isUnsettled: row.name !== storedName }) };
    const typing = retyped.get(storedName);
    return {
      ...plain,
      name: typing?.name ?? storedName,
      fault: typing?.fault,
      rename: (name) => retype(storedName, { name }),
      commit: () => commit(storedName, declared),
      revert: typing && (() => retype(storedName)),
      remove() {
        retype(storedName);
        if (declared.remove) declared.remove(storedName, remove);
        else remove();
      },
    };
  }

  return {
    rows: rows.map(named),
    add: (value) =>
      change([...rows, { key: Math.min(0, ...rows.map(({ key }) => key)) - 1, name: "", value, isUnsettled: true }]),
  };
}

/** A row whose rename has come through is still the same row. */
const withRetypedNames = <Value>(rows: Row<Value>[], stored: object, retyped: ReadonlyMap<unknown, Retyped>) =>
  rows.map((row) => {
    const { name, isSent } = retyped.get(row.storedName) ?? {};
    return isSent && name && Object.hasOwn(stored, name) ? { ...row, name, storedName: name } : row;
  });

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
