import type { PipelineFile } from "@signalbox/model";
import { manualStartIn } from "@signalbox/nodes";
import { TEMPLATES, type Template } from "@signalbox/nodes/examples";
import { testsOfExample } from "@signalbox/rehearsal/examples";
import { useState } from "react";
import { api } from "../api/client.ts";
import { NodeIcon } from "../graph/node-icon.tsx";
import { registry } from "../graph/registry.ts";
import { hasInPin } from "../graph/wiring.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { createIfAbsent, createPipeline, giveTests, useCreation } from "./create-pipeline.ts";

const BLANK_FILE: PipelineFile = {
  format: 1,
  name: "Untitled pipeline",
  nodes: [{ id: "start", type: manualStartIn(registry).type, position: { x: 0, y: 0 } }],
  edges: [],
};
const BLANK: Template = { id: "blank", file: BLANK_FILE, companions: [], offered: true, seeded: false };
const OFFERED = [BLANK, ...TEMPLATES.filter(({ offered }) => offered)];

const companionsOf = ({ companions }: Template) => TEMPLATES.filter(({ id }) => companions.includes(id));

const MOST_ICONS = 7;
const firstSentence = (text: string) => text.split(/(?<=\.) /)[0];

/** With a sample on its trigger, previews show values and the forms of Test and Run are filled in. */
function withSample({ file, samplePayload: payload }: Template): PipelineFile {
  const trigger = payload === undefined ? undefined : file.nodes.find((node) => !hasInPin(node));
  const pinned = { payload: payload ?? null };
  return { ...file, nodes: file.nodes.map((node) => (node === trigger ? { ...node, pinned } : node)) };
}

async function createFromTemplate(template: Template, name: string): Promise<string> {
  for (const { id, file } of companionsOf(template)) {
    if (await createIfAbsent(id, file)) await api.publish(await giveTests(id, testsOfExample(id)));
  }
  const created = await createPipeline(
    { ...withSample(template), name: name || template.file.name },
    name || template === BLANK ? undefined : template.id,
  );
  return giveTests(created, testsOfExample(template.id));
}

export function NewPipelineDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState(BLANK);
  const creating = useCreation(() => createFromTemplate(chosen, name.trim()));
  const companions = companionsOf(chosen).map(({ file }) => `“${file.name}”`);
  const footer = (
    <>
      <p className="flex-1 text-muted text-xs max-sm:basis-full">
        {companions.length > 0 &&
          `Also adds and publishes ${companions.join(" and ")}, unless you have ${companions.length === 1 ? "it" : "them"}.`}
      </p>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={creating.isPending}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog size="xl" title="New pipeline" onOpenChange={onClose} onSubmit={() => creating.mutate()} footer={footer}>
      <Field label="Name">
        <Input
          value={name}
          maxLength={200}
          placeholder={chosen.file.name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <fieldset className="grid min-w-0 gap-2 sm:grid-cols-2 lg:grid-cols-3">
        <legend className="mb-1.5 font-medium text-xs">Start from</legend>
        {OFFERED.map((template) => (
          <label
            key={template.id}
            title={template.file.description}
            className="relative flex flex-col gap-0.5 rounded-lg border px-3 py-2.5 hover:border-line-strong has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name="template"
              className="absolute inset-0 size-full cursor-pointer appearance-none rounded-lg"
              checked={template === chosen}
              onChange={() => setChosen(template)}
            />
            <span className="mb-1 flex gap-1">
              {[...new Set(template.file.nodes.map(({ type }) => type))].slice(0, MOST_ICONS).map((type) => (
                <NodeIcon key={type} type={type} small />
              ))}
            </span>
            <span className="truncate font-medium">{template === BLANK ? "Blank" : template.file.name}</span>
            <span className="line-clamp-2 text-muted text-xs">
              {firstSentence(template.file.description ?? "A Manual Start on an empty canvas.")}
            </span>
          </label>
        ))}
      </fieldset>
    </Dialog>
  );
}
