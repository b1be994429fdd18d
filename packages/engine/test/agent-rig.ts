import { expect } from "vitest";
import { finish, graph, sequence } from "./rig.ts";

const LLM = { api: "openai", name: "model" };
const USAGE = { input: 100, output: 10 };

export const agent = (config = {}) => ({
  type: "agent",
  llm: LLM,
  prompt: "{{ start.payload.text ?? 'Hi' }}",
  ...config,
});

/** Finishes with the Agent's text or, if `error` is wired, with its error's code. */
export const asking = (config, wiresError = false) =>
  graph(
    {
      start: { type: "manual" },
      step: agent(config),
      done: finish("{{ step.text }}"),
      ...(wiresError && { sorry: finish("{{ step.error.code }}") }),
    },
    "start -> step -> done",
    ...(wiresError ? ["step:error -> sorry"] : []),
  );

export const tool = (nodes, output = "did {{ start.payload.order }}") =>
  sequence({ start: { type: "manual", params: [{ name: "order", type: "string" }] }, ...nodes, done: finish(output) });

export const said = (text) => ({ outputs: { text, usage: USAGE } });
export const calling = (...calls) => ({
  outputs: {
    text: "",
    usage: USAGE,
    toolCalls: calls.map(([id, name, order = id]) => ({ id, name, input: { order } })),
  },
});
export const failing = (noEffect = true) => ({ error: { code: "llm-failed", message: "It is down." }, noEffect });

export const turns = (rig) => rig.calls.filter(({ executor }) => executor === "agent");
export const requests = (rig) => rig.calls.filter(({ executor }) => executor !== "agent");
export const end = (rig, call, result) => rig.endCall(rig.calls.indexOf(call), result);

/** Ends the turn that began last. */
export async function reply(rig, result) {
  await rig.engine.tick();
  const turn = turns(rig).at(-1);
  expect(turn?.isOver).toBeUndefined();
  turn.isOver = true;
  await end(rig, turn, result);
}

/** What a turn's model is sent, a line for each message. */
export const heard = ({ input: { earlier = [], messages } }) =>
  [...earlier, ...messages].map(({ role, text, toolCalls, results }) => {
    if (role === "tool") return results.map((one) => `${one.id}: ${one.text}`).join(" | ");
    return toolCalls ? `calls ${toolCalls.map(({ id }) => id)}` : text;
  });
