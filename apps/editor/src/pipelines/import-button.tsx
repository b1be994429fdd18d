import { Upload } from "lucide-react";
import { useRef } from "react";
import { ImportQuestion, settleDeclarations } from "../declarations/import-question.tsx";
import { Button } from "../ui/button.tsx";
import { createPipeline, useCreation } from "./create-pipeline.ts";

async function importFile(upload: File): Promise<string | undefined> {
  const { readPipelineFile } = await import("@signalbox/model/file");
  const file = readPipelineFile(new Uint8Array(await upload.arrayBuffer()));
  if (!(await settleDeclarations(file))) return undefined;
  // An export is named after its pipeline's id, by which other pipelines call it.
  return createPipeline(file, /^(\w[\w.-]*)\.pipeline\.json$/.exec(upload.name)?.[1]);
}

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null);
  const importing = useCreation(importFile);
  return (
    <>
      <Button icon={Upload} busy={importing.isPending} onClick={() => picker.current?.click()}>
        Import
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) importing.mutate(target.files[0]);
          // Else the same file, once put right, could not be picked again.
          target.value = "";
        }}
      />
      <ImportQuestion />
    </>
  );
}
