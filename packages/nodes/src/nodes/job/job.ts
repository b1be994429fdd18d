import { jsonSchema, paramsSchema, payloadType, queueNameSchema, toMilliseconds } from "@signalbox/model";
import { z } from "zod";
import { defineNode, type NodeDefinition } from "../../definition.ts";
import { exampleOf } from "../../parts/example.ts";
import { ANY, dataPin, payloadPins, UNDO_OUTPUTS, undoablePins } from "../../parts/pins.ts";
import { type Retry, retryField, retrySchema } from "../../parts/retry.ts";
import { textSchema, timeLimitSchema } from "../../parts/schemas.ts";
import { brief } from "../../parts/summary.ts";
import { paramsIn } from "../../parts/written.ts";

/** A job that failed halfway may have had an effect, so it is tried again only if the author asks for that. */
const RETRY: Retry = { attempts: 1, backoff: { value: 5, unit: "seconds" } };

const ERROR_CODE = "job-failed";

export const job: NodeDefinition = defineNode({
  type: "job",
  title: "Worker Job",
  family: "action",
  icon: "hard-hat",
  help: "Puts a job on a queue, and waits until a program of your own has done it.",
  initial: { id: "job" },
  schema: z.strictObject({
    queue: textSchema.pipe(queueNameSchema),
    input: jsonSchema.optional(),
    returns: paramsSchema.optional(),
    timeout: timeLimitSchema.optional(),
    retry: retrySchema(RETRY),
  }),
  callsOutside: { outputs: { result: {} }, errorCode: ERROR_CODE },
  hasEffects: true,
  notSent: ["returns", "timeout", "retry"],
  fields: {
    queue: {
      label: "Queue",
      control: { kind: "text" },
      placeholder: "thumbnails",
      help: "Workers ask for jobs by this name. It need not be set up anywhere.",
    },
    input: { label: "Input", control: { kind: "value" }, help: "What the worker is given." },
    returns: {
      label: "Returns",
      control: { kind: "params" },
      help: "The fields that the worker's result must have. Each becomes a typed pin.",
      literal: true,
    },
    timeout: {
      label: "Timeout",
      control: { kind: "duration" },
      help: "For the wait on the queue and all tries together. Without one, it waits for as long as it takes.",
      advanced: true,
    },
    retry: retryField(
      RETRY,
      "For a job that its worker reports as failed. One whose worker dies is always offered again.",
    ),
  },
  pins: undoablePins,
  inputs: () => [dataPin("input", ANY, "Input")],
  outputs: ({ returns }, declarations) => [...payloadPins(paramsIn(returns), declarations, "result"), ...UNDO_OUTPUTS],
  described({ returns }) {
    const params = paramsIn(returns);
    if (params.length === 0) return undefined;
    const result = exampleOf(payloadType(params, new Map()));
    return { ...job, callsOutside: { outputs: { result }, errorCode: ERROR_CODE } };
  },
  summary: ({ queue }) => ["Job on queue ", brief(queue)],
  run: ({ queue, returns, timeout, retry }) => ({
    do: "call",
    lane: "job",
    job: { queue, returns, retry, timeout: timeout && toMilliseconds(timeout) },
  }),
});
