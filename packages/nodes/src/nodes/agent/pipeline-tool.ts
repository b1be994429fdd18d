import { type Declarations, Fault, payloadFault, toolSchema } from "@signalbox/model";
import type { Decision } from "../../decision.ts";
import { childEnding, endedChild, waitForChild } from "../../parts/children.ts";
import { type Tool, toolName } from "./tool.ts";

const HALF_DONE = "What the tool did before that may not have been undone, and another call may do it twice.";

/** A call of it is a child run of the pipeline's published version. */
export function pipelineTool(pipeline: string, { published, models }: Declarations): Tool {
  const name = toolName(pipeline);
  const entry = published?.get(pipeline);
  const params = entry?.archived ? undefined : entry?.signature?.params;
  return {
    name,
    offer: () =>
      params && {
        name,
        ...(entry?.description && { description: entry.description }),
        inputSchema: toolSchema(params, models),
      },
    refusal(input) {
      if (!params) return "This tool is not available.";
      const fault = payloadFault(params, input, models);
      return fault && `The arguments do not fit: ${fault}.`;
    },
    begin: ({ input }) => ({ do: "start", pipeline, payload: input, awaited: true }),
    resume(_, resumption): Decision {
      if (resumption.from === "start") return waitForChild(resumption.started);
      if (resumption.from === "retry") return waitForChild(resumption.started[0] as string);
      const child = endedChild(resumption);
      const { run: runId, status } = child;
      if (status === "completed") return { do: "next", outputs: { runId, result: child.output } };
      const error = childEnding(child) + (child.halfDone ? `\n${HALF_DONE}` : "");
      if (!child.inDoubt) return { do: "next", outputs: { runId, error } };
      const message = `The tool "${name}" stopped at a call that may have taken effect, so the model cannot try it again. ${childEnding(child)}`;
      throw new Fault("tool-failed", message, 422, { pipeline, runId, status });
    },
  };
}
