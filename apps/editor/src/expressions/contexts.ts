import { createContext, use, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { DataPath, DataScope } from "./data-tree.ts";

export const NO_DATA: DataScope = { roots: [], nodeIds: new Set() };

export const ScopeContext = createContext(NO_DATA);

/** The field that had the focus last, into which the data picker inserts. */
export interface InsertTarget {
  insert(path: DataPath): void;
}

type SetTarget = (change: (current: InsertTarget | undefined) => InsertTarget | undefined) => void;

export const SetInsertTargetContext = createContext<SetTarget>(() => {});

/** Gives the function to call when the field takes the focus. */
export function useInsertTarget(insert: InsertTarget["insert"]): () => void {
  const setTarget = use(SetInsertTargetContext);
  const latest = useRef(insert);
  useLayoutEffect(() => {
    latest.current = insert;
  });
  const [target] = useState<InsertTarget>({ insert: (path) => latest.current(path) });
  useEffect(() => () => setTarget((current) => (current === target ? undefined : current)), [setTarget, target]);
  return () => setTarget(() => target);
}
