import { use, useMemo } from "react";
import { CodeBox } from "../../../expression-field/code-box.tsx";
import { NO_DATA, ScopeContext } from "../../../expressions/contexts.ts";
import { datumOfValue } from "../data/scope.ts";
import { asText } from "../form/form-model.ts";
import type { ControlProps } from "./control-props.ts";

export function CodeControl({ value, onChange, siblings: { input = null } }: ControlProps) {
  const scope = use(ScopeContext);
  // Code reads its input and nothing else of the run.
  const ownScope = useMemo(
    () => ({ ...NO_DATA, roots: [{ path: ["input"], ...datumOfValue(input, scope) }] }),
    [input, scope],
  );
  return (
    <ScopeContext value={ownScope}>
      <CodeBox
        language="javascript"
        className="max-h-96 min-h-44"
        value={asText(value)}
        onChange={(text) => onChange(text || undefined)}
      />
    </ScopeContext>
  );
}
