import { useMemo } from "react";
import { ExpressionField } from "../../expression-field/expression-field.tsx";
import { ScopeContext } from "../../expressions/contexts.ts";
import { Field } from "../../ui/field.tsx";
import { useProblems } from "../draft/hooks.ts";
import { scopeAtStart } from "./data/scope.ts";
import { useSurroundings } from "./data/use-surroundings.ts";

export function ConcurrencyKey({ value, onChange }: { value: string; onChange(key: string): void }) {
  const surroundings = useSurroundings("", false);
  const scope = useMemo(() => scopeAtStart(surroundings), [surroundings]);
  const problem = useProblems().find(({ node, field }) => node === null && field === "concurrency.key");
  return (
    <Field
      label="Concurrency key"
      className={problem && "[&_[data-preview]]:hidden"}
      hint="The limit and the queue then hold for each value, such as a customer's id."
      error={problem?.message.replace(/^.*?settings,/, "It")}
    >
      <ScopeContext value={scope}>
        <ExpressionField value={value} onChange={onChange} placeholder="One limit for all runs, or {{ to pick data" />
      </ScopeContext>
    </Field>
  );
}
