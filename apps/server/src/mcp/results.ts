/* A run in the words of a tool's result, which a model reads. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import {
  type Declarations,
  type EndStatus,
  isJsonObject,
  type Json,
  type Param,
  payloadFault,
  type Run,
  type WaitKind,
} from "@signalbox/model";
import { ENDINGS } from "@signalbox/nodes";

/** The one field of the result of a call whose run has not ended. */
export const PENDING = "pendingRunId";

const WAITING_FOR: Record<WaitKind, string> = {
  people: "people to decide",
  budget: "someone to resume it",
  signal: "a signal",
  delay: "a time to come",
  throttle: "its turn",
  memory: "its turn",
  run: "another run",
};

const saying = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

export const failure = (text: string): CallToolResult => ({ ...saying(text), isError: true });

/** Where a run stands, as a sentence. It names no node, key or person. */
export function stateOf({ status, undoing, waits: [wait], error }: Run): string {
  if (undoing) return "The run has been stopped, and is undoing what it did.";
  if (status === "queued") return "The run is queued.";
  if (status === "running" || status === "waiting")
    return wait ? `The run is waiting for ${WAITING_FOR[wait.kind]}.` : "The run is under way.";
  const ending = `The run ${ENDINGS[status satisfies EndStatus]}`;
  return status === "failed" && error ? `${ending} (${error.code}): ${error.message}` : `${ending}.`;
}

export function pendingResult(run: Run, resultTool: string): CallToolResult {
  const advice = `Do not make the call again, as that would start another run. Get its result later with the tool ${resultTool} and ${JSON.stringify({ runId: run.runId })}.`;
  return { ...saying(`${stateOf(run)} ${advice}`), structuredContent: { [PENDING]: run.runId } };
}

export function outputResult(
  output: Json,
  json: string,
  returns: Param[],
  models: Declarations["models"],
): CallToolResult {
  const text = typeof output === "string" ? output : json;
  if (returns.length === 0) return { ...saying(text), structuredContent: output };
  // A client would throw such a result away, and its model would not learn that the work has been done.
  const fault = payloadFault(returns, output ?? {}, models);
  if (fault) return failure(`The run completed, but its output is not what the tool declares (${fault}): ${text}`);
  // An optional field may be null in a run, but not in a schema.
  const unset = new Set(returns.filter(({ optional }) => optional).map(({ name }) => name));
  const fields = Object.entries(isJsonObject(output) ? output : {});
  const given = fields.filter(([name, value]) => value !== null || !unset.has(name));
  return { ...saying(text), structuredContent: Object.fromEntries(given) };
}
