import { type JsonObject, ownField, type Problem } from "@signalbox/model";
import type { Field, Fields } from "@signalbox/nodes";
import { ChevronDown, ChevronUp } from "lucide-react";
import { useState } from "react";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { plural } from "../../../ui/format.ts";
import type { ConfigPath } from "../../draft/config-edits.ts";
import { useForm } from "../form/form-context.ts";
import { concerns } from "../form/form-model.ts";
import { ProblemNotes } from "../form/problem-notes.tsx";
import { FieldView } from "./field-view.tsx";

interface FieldListProps {
  fields: Fields;
  path: ConfigPath;
  values: JsonObject;
  /** Those about these values. Each is shown at the innermost field that it concerns. */
  problems: Problem[];
}

/** The fields of a config, of a group in it, or of a row of a list. */
export function FieldList({ fields, path, values, problems }: FieldListProps) {
  const { set } = useForm();
  const [unfolded, setUnfolded] = useState(false);
  // A field must not vanish under the cursor because it has just been emptied.
  const [lastFocused, setLastFocused] = useState<string>();

  const problemsOf = (name: string) => problems.filter((problem) => concerns(problem, [...path, name]));
  const inUse = (name: string) => Object.hasOwn(values, name) || name === lastFocused || problemsOf(name).length > 0;
  const applying = Object.entries(fields).filter(([name, field]) => inUse(name) || (field.shownIf?.(values) ?? true));
  const isFolded = ([name, field]: [string, Field]) => field.advanced && !inUse(name);
  const folded = applying.filter(isFolded);
  const shown = applying
    .filter((entry) => unfolded || !isFolded(entry))
    .sort(([, a], [, b]) => Number(a.advanced ?? false) - Number(b.advanced ?? false));

  const unknown = Object.keys(values).filter((name) => !Object.hasOwn(fields, name));
  const names = [...Object.keys(fields), ...unknown];
  const general = problems.filter((problem) => !names.some((name) => concerns(problem, [...path, name])));

  return (
    <div className="flex flex-col gap-4">
      {general.length > 0 && (
        <Callout tone="danger" className="text-xs">
          <ProblemNotes problems={general} />
        </Callout>
      )}
      {shown.map(([name, field]) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only hears of the focus of the control inside it.
        <div key={name} data-field={[...path, name].join(".")} onFocus={() => setLastFocused(name)}>
          <FieldView
            field={field}
            path={[...path, name]}
            value={ownField(values, name)}
            siblings={values}
            problems={problemsOf(name)}
            onChange={(value) => set([...path, name], value)}
          />
        </div>
      ))}
      {unknown.map((name) => (
        <div key={name} data-field={[...path, name].join(".")}>
          <Callout tone="danger" className="text-xs">
            <p>{problemsOf(name)[0]?.message ?? `There is no field “${name}” here.`}</p>
            <Button size="sm" className="mt-1.5" onClick={() => set([...path, name], undefined)}>
              Remove the field
            </Button>
          </Callout>
        </div>
      ))}
      {folded.length > 0 && (
        <Button
          variant="ghost"
          size="sm"
          icon={unfolded ? ChevronUp : ChevronDown}
          aria-expanded={unfolded}
          className="-my-1.5 -ml-2 self-start"
          onClick={() => setUnfolded(!unfolded)}
        >
          {unfolded ? "Fewer options" : plural(folded.length, "more option")}
        </Button>
      )}
    </div>
  );
}
