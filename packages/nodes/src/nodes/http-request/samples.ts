import { Fault } from "@signalbox/model";
import type { CallSamples } from "../../definition.ts";

export const SAMPLES: CallSamples = {
  outputs: { status: 200, headers: {}, body: {} },
  errorCode: "http-status",
  errorOutputs: { status: 500 },
  errorWith({ status = 200 }) {
    if (typeof status !== "number" || !Number.isInteger(status))
      throw new Fault(
        "invalid-output",
        `the status ${JSON.stringify(status)}. It must be a whole number, such as 200.`,
      );
    return status >= 200 && status < 300
      ? undefined
      : { code: "http-status", message: `The server replied ${status}.` };
  },
};
