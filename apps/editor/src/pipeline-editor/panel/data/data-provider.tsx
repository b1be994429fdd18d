import type { NodeDefinition } from "@signalbox/nodes";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { type InsertTarget, ScopeContext, SetInsertTargetContext } from "../../../expressions/contexts.ts";
import { DeferredScopeContext } from "../form/form-context.ts";
import { DataPicker } from "./data-picker.tsx";
import { scopeAt } from "./scope.ts";
import { useSurroundings } from "./use-surroundings.ts";

interface DataProviderProps {
  nodeId: string;
  definition: NodeDefinition;
  children: ReactNode;
}

/** Gives the fields inside it what the node can read, and puts the data picker below them. */
export function DataProvider({ nodeId, definition, children }: DataProviderProps) {
  const fields = Object.values(definition.fields);
  const defers = fields.some((field) => field.deferred);
  const surroundings = useSurroundings(nodeId, definition.readsSecrets ?? false);
  // Typing comes first: on a long pipeline, working this out takes longer than a keystroke.
  const settled = useDeferredValue(useMemo(() => ({ nodeId, surroundings }), [nodeId, surroundings]));
  const scope = useMemo(() => scopeAt(settled.nodeId, settled.surroundings), [settled]);
  const deferredScope = useMemo(
    () => (defers ? scopeAt(settled.nodeId, settled.surroundings, true) : undefined),
    [settled, defers],
  );
  const [target, setTarget] = useState<InsertTarget>();
  return (
    <ScopeContext value={scope}>
      <DeferredScopeContext value={deferredScope}>
        <SetInsertTargetContext value={setTarget}>{children}</SetInsertTargetContext>
        {fields.some((field) => !field.literal) && <DataPicker scope={deferredScope ?? scope} target={target} />}
      </DeferredScopeContext>
    </ScopeContext>
  );
}
