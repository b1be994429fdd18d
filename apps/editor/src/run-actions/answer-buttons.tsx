import type { Json, OpenWait } from "@signalbox/model";
import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { create } from "zustand";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { useCanOnRun } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { toast } from "../ui/toast.tsx";
import { firstClickOnly } from "./first-click.ts";

export interface Answerable {
  runId: string;
  wait: Pick<OpenWait, "id" | "kind" | "key" | "answerWith">;
  /** It is a test run's, which whoever may edit can answer. */
  test?: boolean;
}

/** Answers this one wait, so that a second click cannot answer the next. */
export async function answerWait({ runId, wait }: Answerable, payload?: Json) {
  const result = await api.answer(runId, { signal: wait.answerWith ?? "", wait: wait.id, payload });
  refreshShown();
  return result;
}

export const notDelivered = (reason = "The wait has already ended."): string => `Not delivered. ${reason}`;

/** The wait whose dialog is open. It stands outside the rows, which come and go while someone types. */
export const useAnswering = create<{ target?: Answerable }>(() => ({}));

/** Answer and Answer with data or, for a budget, Resume. Nothing for a wait that no signal ends. */
export function AnswerButtons({ primary, ...target }: Answerable & { primary?: boolean }) {
  const { wait, test } = target;
  const allowed = useCanOnRun("answer", test);
  const answer = useMutation({
    mutationFn: () => answerWait(target),
    onSuccess({ delivered, reason }) {
      if (!delivered) toast(notDelivered(reason));
      else toast.success(wait.kind === "budget" ? "The run goes on." : `${wait.answerWith} was delivered.`);
    },
  });
  if (wait.answerWith === null || !allowed) return null;
  const look = {
    size: "sm",
    variant: primary ? "primary" : "secondary",
    busy: answer.isPending,
    onClick: firstClickOnly(() => answer.mutate()),
  } as const;
  if (wait.kind === "budget") {
    return (
      <Button icon={Play} {...look}>
        Resume
      </Button>
    );
  }
  return (
    <>
      <Button title={`Send ${wait.answerWith} with an empty payload`} {...look}>
        Answer
      </Button>
      <Button size="sm" onClick={() => useAnswering.setState({ target })}>
        Answer with data
      </Button>
    </>
  );
}
