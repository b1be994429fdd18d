import { useQuery } from "@tanstack/react-query";
import { useDeclarations } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { PayloadDialog } from "../ui/payload-form.tsx";
import { toast } from "../ui/toast.tsx";
import { type Answerable, answerWait, notDelivered, useAnswering } from "./answer-buttons.tsx";

export function AnswerDialog({ target }: { target: Answerable }) {
  const { runId, wait, test = false } = target;
  const signal = wait.answerWith ?? "";
  const declarations = useDeclarations();
  // A draft may carry signals and Models that the server does not have yet.
  const draft = useQuery({ ...routeQuery("GET /api/runs/:id/file", { params: { id: runId } }), enabled: test });
  if (!declarations || draft.isLoading) return null;
  const signals = new Map([...Object.entries(draft.data?.signals ?? {}), ...declarations.signals]);
  return (
    <PayloadDialog
      title={`Answer with ${signal}`}
      description={wait.key === null ? "It goes to this one wait." : `It goes to this one wait, for ${wait.key}.`}
      params={signals.get(signal)?.params ?? []}
      models={new Map([...Object.entries(draft.data?.models ?? {}), ...declarations.models])}
      submitLabel="Send"
      onClose={() => useAnswering.setState({ target: undefined })}
      onSubmit={async (payload) => {
        const { delivered, reason } = await answerWait(target, payload);
        if (delivered) toast.success(`${signal} was delivered.`);
        else toast(notDelivered(reason));
      }}
    />
  );
}
