import type { PipelineFile } from "@signalbox/model";
import { graph, type NodeSketches } from "@signalbox/testing/pipelines";

const STAGES = Array.from({ length: 10 }, (_, index) => index);

const wait = (n: number, days: number) => ({
  type: "long-wait",
  signal: `Decision${n}`,
  key: "{{ start.payload.id }}",
  timeout: { value: days, unit: "days" },
});
const approved = (n: number) => ({ type: "if", condition: `{{ wait${n}.payload.approved }}` });
const request = { type: "http-request", url: "https://example.com/orders", body: "{{ start.payload }}" };
const pause = { type: "delay", duration: { value: 2, unit: "days" } };
const remind = { type: "emit-signal", signal: "Reminder" };
const fail = (message: string) => ({ type: "fail", message });

/** Ten stages, between a start and a finish. */
function staged(stage: (n: number) => [NodeSketches, ...paths: string[]], more: NodeSketches = {}): PipelineFile {
  const stages = STAGES.map(stage);
  const nodes = Object.assign({ start: { type: "manual" }, done: { type: "finish" } }, ...stages.map(([own]) => own));
  const params = [{ name: "approved", type: "boolean" }];
  return {
    ...graph({ ...nodes, ...more }, ...stages.flatMap(([, ...paths]) => paths)),
    signals: Object.fromEntries(STAGES.map((n) => [`Decision${n}`, { params }])),
  };
}

const before = (n: number, node: string) => (n === 0 ? "start" : `${node}${n - 1}`);
const toDone = (n: number, node: string) => (n === STAGES.length - 1 ? [`${node}${n} -> done`] : []);

const sideBySide = (days: (n: number) => number) =>
  staged(
    (n) => [
      {
        [`wait${n}`]: wait(n, days(n)),
        [`ok${n}`]: approved(n),
        [`note${n}`]: { type: "set", values: { [`approved${n}`]: true } },
        [`refused${n}`]: fail("Refused"),
        [`late${n}`]: fail("Nobody decided"),
      },
      `start -> wait${n} -> ok${n}:true -> note${n} -> all${n === 0 ? " -> done" : ""}`,
      `ok${n}:false -> refused${n}`,
      `wait${n}:timeout -> late${n}`,
    ],
    { all: { type: "join" } },
  );

/** Pipelines of some 50 nodes, with 10 waits for a decision each way. */
export const SHAPES: Record<string, PipelineFile> = {
  "in a row, a refusal or a timeout fails": staged((n) => [
    {
      [`wait${n}`]: wait(n, n + 1),
      [`ok${n}`]: approved(n),
      [`call${n}`]: request,
      [`refused${n}`]: fail("Refused"),
      [`late${n}`]: fail("Nobody decided"),
    },
    `${before(n, "call")} -> wait${n} -> ok${n}:true -> call${n}`,
    `ok${n}:false -> refused${n}`,
    `wait${n}:timeout -> late${n}`,
    ...toDone(n, "call"),
  ]),
  "in a row, with reminders, and every path goes on": staged((n) => [
    {
      [`wait${n}`]: wait(n, 5),
      [`pause${n}`]: pause,
      [`remind${n}`]: remind,
      [`ok${n}`]: approved(n),
      [`next${n}`]: { type: "set", values: { stage: n } },
    },
    `${before(n, "next")} -> wait${n} -> ok${n}:true -> next${n}`,
    `ok${n}:false -> next${n}`,
    `wait${n}:timeout -> next${n}`,
    `wait${n}:waiting -> pause${n} -> remind${n} -> pause${n}`,
    ...toDone(n, "next"),
  ]),
  "all open at once, with one timeout": sideBySide(() => 3),
  "all open at once, with ten timeouts": sideBySide((n) => n + 1),
};
