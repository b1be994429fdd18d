import { useQuery } from "@tanstack/react-query";
import { useDeclarations } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { PayloadDialog } from "../payload/payload-dialog.tsx";
import { type Answerable, answerWait, useAnswering, waitQuery } from "./answering.ts";

export function AnswerDialog({ target }: { target: Answerable }) {
  const { runId, wait, test = false } = target;
  const signal = wait.answerWith ?? "";
  const declarations = useDeclarations();
  // A draft may carry signals and Models that the server does not have yet.
  const draft = useQuery({ ...routeQuery("GET /api/runs/:id/file", { params: { id: runId } }), enabled: test });
  const asked = useQuery(waitQuery(runId, wait.id));
  if (!declarations || draft.isLoading || asked.isLoading) return null;
  const { title, message } = asked.data ?? {};
  const signals = new Map([...Object.entries(draft.data?.signals ?? {}), ...declarations.signals]);
  return (
    <PayloadDialog
      title={`Answer with ${signal}`}
      description={wait.key === null ? "It goes to this one wait." : `It goes to this one wait, for ${wait.key}.`}
      params={signals.get(signal)?.params ?? []}
      models={new Map([...Object.entries(draft.data?.models ?? {}), ...declarations.models])}
      submitLabel="Send"
      onClose={() => useAnswering.setState({ target: undefined })}
      onSubmit={(payload) => answerWait(target, payload)}
    >
      {(title || message) && (
        <div className="wrap-anywhere rounded-md border bg-sunken px-3 py-2">
          <p dir="auto" className="font-medium">
            {title}
          </p>
          <p dir="auto" className="whitespace-pre-wrap text-muted">
            {message}
          </p>
        </div>
      )}
    </PayloadDialog>
  );
}
