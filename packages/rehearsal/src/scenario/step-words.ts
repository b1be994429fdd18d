import { describeDuration, type Json } from "@signalbox/model";
import type { Expectation, Step } from "./scenario.ts";

/** A step of a test in plain words, and the data that goes with it. */
export interface StepInWords {
  text: string;
  data?: Json;
}

const withKey = (key: Json | undefined): string => (key === undefined ? "" : ` for ${JSON.stringify(key)}`);

function describeExpectation({ status, output, error, waitingAt, path, emitted }: Expectation): StepInWords {
  const parts = [
    waitingAt?.length ? `is waiting at ${waitingAt.join(" and ")}` : status && `is ${status}`,
    error && `has an error${error.node ? ` at ${error.node}` : ""}`,
    output !== undefined && "has this output",
    emitted && `has emitted ${[...new Set(emitted.map(({ signal }) => signal))].join(" and ") || "nothing"}`,
    path && `went the same ${path.length === 1 ? "step" : `${path.length} steps`}`,
  ];
  return { text: `Expect that the run ${parts.filter(Boolean).join(", ") || "waits nowhere"}`, data: output };
}

export function describeStep({ start, emit, answer, advance, timeOut, resolve, expect }: Step): StepInWords {
  if (start) {
    return { text: `Start${start.trigger ? ` at ${start.trigger}` : ""}${withKey(start.key)}`, data: start.payload };
  }
  if (emit) return { text: `Emit ${emit.signal}${withKey(emit.key)}`, data: emit.payload };
  if (answer) return { text: `Answer ${answer.node ?? "the run"} with ${answer.signal}`, data: answer.payload };
  if (advance) return { text: `Let ${describeDuration(advance)} pass` };
  if (timeOut) return { text: `Time out ${timeOut.node}` };
  if (resolve) {
    return {
      text: `Let ${resolve.node} ${resolve.error ? "fail" : "succeed"}`,
      data: resolve.error ?? resolve.outputs,
    };
  }
  return expect ? describeExpectation(expect) : { text: "Cancel the run" };
}
