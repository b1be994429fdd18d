import type { PipelineFile } from "@signalbox/model";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { modelsQuery, signalsQuery, useDeclarations } from "../api/queries.ts";
import { ChangedValue } from "../ui/changed-value.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Select } from "../ui/input.tsx";
import { type Difference, declarationText, differencesOf } from "./differences.ts";
import { Impact } from "./impact.tsx";
import { sendChange, useRefreshDeclarations } from "./queries.ts";

const idOf = ({ kind, name }: Difference) => `${kind} ${name}`;

interface DifferencesDialogProps {
  file: PipelineFile;
  /** The choices are made, and the server has them. */
  onDone(): void;
  onCancel(): void;
}

/** For a file that is being imported: asks, for each signal and Model that it declares otherwise, which one is to hold. */
export function DifferencesDialog({ file, onDone, onCancel }: DifferencesDialogProps) {
  const declarations = useDeclarations();
  const onServer = { signal: useQuery(signalsQuery).data, model: useQuery(modelsQuery).data };
  /** Where the file's is chosen, the revision that it was chosen over. */
  const [replaced, setReplaced] = useState<Record<string, number | undefined>>({});
  const differences = declarations ? differencesOf(file, declarations) : [];
  const revisionOf = ({ kind, name }: Difference) => onServer[kind]?.find((other) => other.name === name)?.revision;
  const isChosen = (difference: Difference) => replaced[idOf(difference)] === revisionOf(difference);

  const applying = useMutation({
    async mutationFn() {
      const chosen = differences.filter(isChosen);
      const types = chosen.flatMap((one) =>
        one.kind === "signal" ? one.declaration.params.map(({ type }) => type) : [],
      );
      for (const [name, declaration] of Object.entries(file.models ?? {})) {
        if (types.includes(name) && !declarations?.models.has(name))
          await sendChange({ kind: "model", name, declaration, revision: 0 });
      }
      for (const difference of chosen) await sendChange({ ...difference, revision: revisionOf(difference) ?? 0 });
    },
    onSuccess: useRefreshDeclarations(onDone),
    onError: useRefreshDeclarations(),
  });

  return (
    <ConfirmDialog
      size="lg"
      title="This file and the server declare things differently"
      description="A signal or Model is shared by all pipelines, so only one declaration of it can hold."
      confirmLabel="Import"
      busy={applying.isPending}
      onConfirm={applying.mutate}
      onOpenChange={onCancel}
    >
      {differences.map((difference) => (
        <section key={idOf(difference)} className="flex flex-col gap-2 rounded-lg border p-3">
          <div className="flex items-center gap-3">
            <h3 className="wrap-anywhere flex-1 font-medium">
              <span className="font-normal text-muted">{difference.kind === "signal" ? "Signal" : "Model"}</span>{" "}
              {difference.name}
            </h3>
            <Select
              aria-label={`Declaration of ${difference.name}`}
              className="w-44"
              value={isChosen(difference) ? "file" : "server"}
              onChange={({ target }) =>
                setReplaced({
                  ...replaced,
                  [idOf(difference)]: target.value === "file" ? revisionOf(difference) : undefined,
                })
              }
            >
              <option value="server">Keep the server's</option>
              <option value="file">Use the file's</option>
            </Select>
          </div>
          <ChangedValue
            label="The server's, then the file's"
            before={declarationText(difference.current)}
            after={declarationText(difference.declaration)}
          />
          {isChosen(difference) && <Impact change={difference} />}
        </section>
      ))}
    </ConfirmDialog>
  );
}
