import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { explore } from "../src/index.ts";

export { graph, sequence } from "@signalbox/testing/pipelines";

export const days = (value) => ({ value, unit: "days" });
export const start = { type: "manual" };
export const finish = (output) => ({ type: "finish", output });
export const fail = (message) => ({ type: "fail", message });
export const set = (values) => ({ type: "set", values });
export const when = (condition) => ({ type: "if", condition });
export const delay = (value) => ({ type: "delay", duration: days(value) });
export const emit = (signal, more) => ({ type: "emit-signal", signal, ...more });
export const receive = (signal) => ({ type: "receive-signal", signal });
export const request = { type: "http-request", url: "https://example.com" };
export const wait = (signal, more) => ({
  type: "long-wait",
  signal,
  timeout: days(1),
  continueOnTimeout: true,
  ...more,
});

/** `others` are by id. */
export const subjectOf = (file, others = {}) => ({
  id: "main",
  file,
  others: new Map(Object.entries(others)),
  registry: NODE_DEFINITIONS,
});
export const exploring = (file, others, options) => explore(subjectOf(file, others), options);
