import { hasExpression } from "@signalbox/expressions";
import { asObject } from "@signalbox/model";
import { valueAt } from "@signalbox/nodes";
import { useForm } from "../form/form-context.ts";
import { asText } from "../form/form-model.ts";
import { useNameInput } from "../form/name-input.tsx";
import { useRename } from "../form/use-rename.ts";
import type { ControlProps } from "./control-props.ts";

/** The name by which a row is read. Whatever reads the row follows a new one. */
export function LabelControl({ path, value, siblings, onChange }: ControlProps) {
  const [{ nodeId, config }, rename] = [useForm(), useRename()];
  const signal = asText(siblings.signal);
  const from = asText(value) || signal;
  const rows = [valueAt(config, path.slice(0, -2))].flat().map((row) => asObject(row));
  const isShared = rows.filter((row) => (row[String(path.at(-1))] || row.signal) === from).length > 1;

  function relabel(label: string) {
    const to = label || signal;
    // Nothing can be reading a row by a name that is missing, shared, or worked out as it runs.
    const isRename = from !== to && !isShared && [from, to].every((name) => name !== "" && !hasExpression(name));
    if (isRename) return rename({ kind: "label", node: nodeId, from, to });
    return void onChange(label || undefined);
  }

  const { input, error } = useNameInput(asText(value), relabel, signal);
  return (
    <>
      {input}
      {error && <p className="text-danger text-xs">{error}</p>}
    </>
  );
}
