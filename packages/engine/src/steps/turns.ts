/* An Agent's own steps, between its turns and its tool calls: they keep its memory, and wait for their turn to speak. */
import { Fault } from "@signalbox/model";
import type { Decision } from "@signalbox/nodes";
import { conversationId, remember } from "../state/memory.ts";
import { type Change, edit, type Reading } from "../state/run.ts";
import { sortable } from "../storage/keys.ts";
import { beginSpeaking, closesRing, speakerIn } from "../waits/conversations.ts";
import { openWait } from "./open-wait.ts";
import { fail, type Step } from "./step.ts";

const RING =
  "The Agent that has this Memory is waiting for this run, directly or through other Agents. Give one of them another.";

export function takeTurn(read: Reading, step: Step, decision: Decision, perform: () => Change): Change {
  const { run } = step;
  const memory = "memory" in decision ? decision.memory : undefined;
  const id = memory && conversationId(run, memory.key);
  const execution = step.conversing?.execution ?? `${run.id}-${sortable(run.state.lastPark + 1)}`;
  step.conversing = { execution, memory: id, moves: run.body.moves?.length };
  if (id === undefined) return perform();

  const keep = memory?.messages && remember(read, id, execution, memory.messages);
  const speaker =
    decision.do === "call" && !run.state.speaking?.[execution] ? (speakerIn(read, id) ?? null) : undefined;
  let change: Change;
  try {
    if (speaker && decision.do === "call") {
      if (closesRing(read, run, id)) throw new Fault("memory-in-use", RING);
      const { memo } = decision;
      change = openWait(read, step, { do: "park", subscriptions: [], rule: "first", deadline: null, memo });
    } else change = perform();
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    change = fail(step, thrown);
  }
  return (write) => {
    keep?.(write);
    if (speaker === null) beginSpeaking(edit(write, run), id, execution);
    return change(write);
  };
}
