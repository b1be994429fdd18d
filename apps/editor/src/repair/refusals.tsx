import { isJsonObject, type JsonObject, type PipelineFile, type Refusal } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { labelOf } from "../graph/node-label.tsx";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { Field } from "../ui/field.tsx";
import { messageOf, plural } from "../ui/format.ts";
import { Select, Textarea } from "../ui/input.tsx";
import { ShowMore } from "../ui/show-more.tsx";

/** What the person has added to a move so that refused runs can go too. */
export interface Remedies {
  nodes: Record<string, string>;
  outputs: Record<string, JsonObject>;
}

export function Refusals({ refusals }: { refusals: Refusal[] }) {
  return (
    <ShowMore items={refusals} first={3}>
      {({ detail, count, runIds }) => (
        <Callout key={detail} tone="warning">
          <span className="font-medium">{plural(count, "run stays", "runs stay")}.</span> {detail}
          <p className="mt-1 flex flex-wrap gap-x-3 text-xs">
            {runIds.map((id) => (
              <Link key={id} to="/runs/$id" params={{ id }} target="_blank" className="link font-mono">
                {id}
              </Link>
            ))}
          </p>
        </Callout>
      )}
    </ShowMore>
  );
}

function OutputsField({ label, onUse }: { label: string; onUse(outputs: JsonObject): void }) {
  const [text, setText] = useState("{}");
  const [fault, setFault] = useState<string>();
  function use() {
    try {
      const value = readJson(text, "This");
      setFault(isJsonObject(value) ? undefined : "Write an object, with a field for each value.");
      if (isJsonObject(value)) onUse(value);
    } catch (error) {
      setFault(messageOf(error));
    }
  }
  const action = (
    <Button size="sm" onClick={use}>
      Use these
    </Button>
  );
  return (
    <Field label={label} hint="As JSON. Only the runs that lack them get them." error={fault} action={action}>
      <Textarea
        spellCheck={false}
        className="font-mono text-xs"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </Field>
  );
}

interface RemedyFieldsProps {
  refusals: Refusal[];
  remedies: Remedies;
  onChange(remedies: Remedies): void;
  files: { from?: PipelineFile; to: PipelineFile };
}

/** Asks where the runs at a node that is gone should go, and for outputs that are missing. A field stays once it is used. */
export function RemedyFields({ refusals, remedies, onChange, files }: RemedyFieldsProps) {
  const named = (code: string, used: object) => [
    ...new Set([...Object.keys(used), ...refusals.flatMap((refusal) => (refusal.code === code && refusal.node) || [])]),
  ];
  function map(node: string, name: string) {
    const others = Object.entries(remedies.nodes).filter(([old]) => old !== node);
    onChange({ ...remedies, nodes: Object.fromEntries(name ? [...others, [node, name]] : others) });
  }
  return (
    <>
      {named("node-gone", remedies.nodes).map((node) => {
        const type = files.from?.nodes.find(({ id }) => id === node)?.type;
        const choices = files.to.nodes.filter((other) => other.type === (type ?? other.type));
        return (
          choices.length > 0 && (
            <Field key={node} label={`Runs at “${labelOf(files.from ?? files.to, node)}” go to`}>
              <Select value={remedies.nodes[node] ?? ""} onChange={({ target }) => map(node, target.value)}>
                <option value="">Nowhere: they stay</option>
                {choices.map(({ id }) => (
                  <option key={id} value={id}>
                    {labelOf(files.to, id)}
                  </option>
                ))}
              </Select>
            </Field>
          )
        );
      })}
      {named("missing-data", remedies.outputs).map((node) => (
        <OutputsField
          key={node}
          label={node === "vars" ? "Variables" : `Outputs of “${labelOf(files.to, node)}”`}
          onUse={(values) => onChange({ ...remedies, outputs: { ...remedies.outputs, [node]: values } })}
        />
      ))}
    </>
  );
}
