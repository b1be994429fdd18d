import type { Json, OpenWait } from "@signalbox/model";
import { create } from "zustand";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { toast } from "../ui/toast.tsx";

export interface Answerable {
  runId: string;
  wait: Pick<OpenWait, "id" | "kind" | "key" | "answerWith">;
  /** It is a test run's, which whoever may edit can answer. */
  test?: boolean;
}

/** Answers this one wait, so that a second click cannot answer the next. */
export async function answerWait({ runId, wait }: Answerable, payload?: Json): Promise<void> {
  const { delivered, reason } = await api.answer(runId, { signal: wait.answerWith ?? "", wait: wait.id, payload });
  refreshShown();
  if (!delivered) toast(`Not delivered. ${reason ?? "The wait has already ended."}`);
  else if (wait.kind === "budget") toast.success("The run goes on.");
  else toast.success(`${wait.answerWith} was delivered${wait.key === null ? "" : ` for ${wait.key}`}.`);
}

/** The wait whose dialog is open. It stands outside the rows, which come and go while someone types. */
export const useAnswering = create<{ target?: Answerable }>(() => ({}));
