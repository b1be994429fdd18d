import { Fault, LIMITS, type Param } from "@signalbox/model";
import { type Extraction, extractPipeline } from "@signalbox/nodes";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client.ts";
import { publishedQuery } from "../api/queries.ts";
import { ParamChips } from "../declarations/param-chips.tsx";
import { registry } from "../graph/registry.ts";
import { createPipeline } from "../pipelines/create-pipeline.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog, Dialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { plural } from "../ui/format.ts";
import { Input } from "../ui/input.tsx";
import { toast } from "../ui/toast.tsx";
import type { Editor } from "./draft/editor.ts";
import { useEditor } from "./draft/hooks.ts";

/** The new pipeline's own file does not depend on its id, which is known only once it is made. */
const ANY_ID = "";

function extracted({ pipelineId, store, view }: Editor, callee: string, name: string): Extraction {
  const { file, selection } = store.getState();
  const pipelines = { caller: pipelineId, callee, name };
  return extractPipeline(file, selection.nodes, pipelines, view.getState().existing, registry);
}

/** The extraction, or the reason why there can be none. */
function tried(editor: Editor): Extraction | string {
  try {
    return extracted(editor, ANY_ID, "");
  } catch (error) {
    if (error instanceof Fault) return error.message;
    throw error;
  }
}

const Fields = ({ label, params }: { label: string; params: Param[] }) => (
  <div className="flex items-baseline gap-3">
    <span className="w-14 shrink-0 font-medium text-xs">{label}</span>
    {params.length > 0 ? <ParamChips params={params} /> : <span className="text-muted">Nothing</span>}
  </div>
);

export function ExtractDialog({ onClose }: { onClose(): void }) {
  const editor = useEditor();
  const queries = useQueryClient();
  const [preview] = useState(() => tried(editor));
  const [count] = useState(editor.store.getState().selection.nodes.size);
  const [name, setName] = useState("");
  const extracting = useMutation({
    async mutationFn() {
      const id = await createPipeline(extracted(editor, ANY_ID, name.trim()).callee);
      await api.publish(id).catch(async (error) => {
        await api.request("DELETE /api/pipelines/:id", { params: { id } });
        throw error;
      });
      await queries.invalidateQueries(publishedQuery);
      editor.commands.takeExtraction(extracted(editor, id, name.trim()));
      toast.success(`“${name.trim()}” is published, and this draft now calls it.`);
    },
    onSuccess: onClose,
  });

  if (typeof preview === "string") {
    const footer = <Button onClick={onClose}>Back to the canvas</Button>;
    return (
      <Dialog
        size="sm"
        title="These nodes cannot be extracted"
        description={preview}
        footer={footer}
        onOpenChange={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      size="md"
      title={`Extract ${plural(count, "node")} to a pipeline`}
      description="The new pipeline is published, and this draft calls it in their place."
      confirmLabel="Extract"
      busy={extracting.isPending}
      onOpenChange={() => extracting.isPending || onClose()}
      onConfirm={() => name.trim() && extracting.mutate()}
    >
      <Field label="Name">
        <Input
          required
          maxLength={LIMITS.nameLength}
          placeholder="What these steps do, such as “Check the stock”"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <Fields label="Takes" params={preview.signature.params} />
      <Fields label="Returns" params={preview.signature.returns} />
    </ConfirmDialog>
  );
}
