import {
  type AnswerResult,
  isJsonObject,
  type Json,
  type OpenWait,
  type Param,
  VERDICT,
  verdictIn,
} from "@signalbox/model";
import { queryOptions } from "@tanstack/react-query";
import { create } from "zustand";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { loadDeclarations } from "../api/queries.ts";
import { hasStatus, queryClient } from "../api/query-client.ts";
import { routeQuery } from "../api/route-query.ts";
import { formatRelative } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";

export interface Answerable {
  runId: string;
  wait: Pick<OpenWait, "id" | "kind" | "key" | "answerWith">;
  /** It is a test run's, which whoever may edit can answer. */
  test?: boolean;
}

/** Not kept up to date: a dialog and what was typed into it must outlast the wait. */
export const waitQuery = (id: string, wait: string) =>
  queryOptions({
    queryKey: ["wait", wait],
    queryFn: () => api.request("GET /api/runs/:id/waits/:wait", { params: { id, wait } }),
  });

const LONGEST_SHOWN = 200;

function describeRecorded({ at, signal, payload }: NonNullable<AnswerResult["recorded"]>): string {
  const verdict = verdictIn(payload);
  const fields = isJsonObject(payload)
    ? Object.entries(payload).filter(([name]) => verdict === undefined || name !== VERDICT)
    : [["payload", payload] as const];
  const data = fields.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(", ");
  const shown = data.length > LONGEST_SHOWN ? `${data.slice(0, LONGEST_SHOWN)}…` : data;
  const what = verdict === undefined ? signal : verdict ? "Approved" : "Rejected";
  return ` Recorded ${formatRelative(Date.parse(at), Date.now())}: ${what}${shown && ` (${shown})`}.`;
}

/** Answers this one wait, so that a second click cannot answer the next. */
export async function answerWait({ runId, wait }: Answerable, payload?: Json): Promise<void> {
  const answer = { signal: wait.answerWith ?? "", key: wait.key ?? undefined, wait: wait.id, payload };
  const { delivered, reason = "The wait has already ended.", recorded } = await api.answer(runId, answer);
  refreshShown();
  if (!delivered) toast(`Not delivered. ${reason}${recorded ? describeRecorded(recorded) : ""}`);
  else if (wait.kind === "budget") toast.success("The run goes on.");
  else toast.success(`${wait.answerWith} was delivered${wait.key === null ? "" : ` for ${wait.key}`}.`);
}

/** The wait whose dialog is open. It stands outside the rows, which come and go while someone types. */
export const useAnswering = create<{ target?: Answerable }>(() => ({}));

export const needsData = (params: readonly Param[] = []): boolean => params.some(({ optional }) => !optional);

/** Whether an open wait has something to be read or filled in first. */
async function asksSomething({ runId: id, wait, test }: Answerable): Promise<boolean> {
  const signal = wait.answerWith ?? "";
  const [asked, { signals }, draft] = await Promise.all([
    api
      .request("GET /api/runs/:id/waits/:wait", { params: { id, wait: wait.id } })
      .catch((error) => (hasStatus(error, 404) ? undefined : Promise.reject(error))),
    loadDeclarations(),
    test ? queryClient.fetchQuery(routeQuery("GET /api/runs/:id/file", { params: { id } })) : undefined,
  ]);
  const declared = signals.get(signal) ?? draft?.signals?.[signal];
  return asked !== undefined && (!!asked.title || !!asked.message || needsData(declared?.params));
}

/** Answers with no data or, if the wait asks something, opens its dialog. */
export async function answerOrAsk(target: Answerable): Promise<void> {
  if (target.wait.kind !== "budget" && (await asksSomething(target))) useAnswering.setState({ target });
  else await answerWait(target);
}
