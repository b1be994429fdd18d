import type { Json, JsonObject } from "@signalbox/model";
import type { Arrival, NodeDefinition, Subscription } from "@signalbox/nodes";
import type { Guesser } from "./guesses.ts";
import { isUnknown, symbol, withoutStamps } from "./symbols.ts";

/*
 * A run whose id is unknown is none of the rehearsal's, so the engine cannot wait for it. The wait is opened for a
 * signal in its place, whose payload is the run's outcome.
 */

export const RUN_ENDS = "(a run ends)";

/** A run that is rejected or blocked has ended before anyone has its id. */
const ENDS = { completed: "completes", failed: "fails", "timed-out": "times out", cancelled: "is cancelled" };

const unknownOutcome = (node: string) => ({
  status: symbol(`${node}.outcome.status`),
  output: symbol(`${node}.outcome.output`),
  error: symbol(`${node}.outcome.error`),
});

/** The ways in which such a run can end while a node waits for it. */
export const endsOfRun = (node: string): { verb: string; outcome: JsonObject }[] =>
  Object.entries(ENDS).map(([status, verb]) => ({
    verb,
    outcome: { ...unknownOutcome(node), status, [status === "completed" ? "error" : "output"]: null },
  }));

const isOutsideRun = (one: Subscription): one is { run: string } => "run" in one && isUnknown(one.run);

/** Lets a Wait for Any wait for runs whose ids are unknown. */
export function withOutsideRuns(definition: NodeDefinition, node: string, guesser: Guesser): NodeDefinition {
  if (!definition.awaitsRunById) return definition;
  const { run, resume } = definition as Required<NodeDefinition>;

  const wonBy = (index: number, outcome: Json, config: JsonObject, context: { now: number }) => {
    const arrivals: Arrival[] = [];
    arrivals[index] = { run: "", pipeline: "", status: "completed", output: null, error: null };
    const next = resume(config, { from: "park", timedOut: false, arrivals }, context);
    return next.do === "next" ? { ...next, outputs: { ...next.outputs, outcome } } : next;
  };

  return {
    ...definition,
    run(config, context) {
      const decision = run(config, context);
      if (decision.do !== "park") return decision;
      const runs = decision.subscriptions.flatMap((one, index) => (isOutsideRun(one) ? { id: one.run, index } : []));
      if (runs.length === 0) return decision;
      const ended = runs[guesser.choose(runs.length + 1) - 1];
      if (ended) {
        guesser.assume(`the run ${withoutStamps(ended.id)} has ended already`, ended.id);
        return wonBy(ended.index, unknownOutcome(node), config, context);
      }
      const subscriptions = decision.subscriptions.map((one, index) =>
        isOutsideRun(one) ? { signal: RUN_ENDS, key: String(index) } : one,
      );
      return { ...decision, subscriptions };
    },
    resume(config, resumption, context) {
      const arrivals = resumption.from === "park" && !resumption.timedOut ? resumption.arrivals : [];
      const index = arrivals.findIndex(Boolean);
      const arrival = arrivals[index];
      const isEnd = arrival && "signal" in arrival && arrival.signal === RUN_ENDS;
      return isEnd ? wonBy(index, arrival.payload, config, context) : resume(config, resumption, context);
    },
  };
}
