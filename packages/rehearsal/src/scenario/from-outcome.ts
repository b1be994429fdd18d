import { type JsonObject, LIMITS } from "@signalbox/model";
import type { Outcome } from "../explore/results.ts";
import { toDuration } from "../explore/words.ts";
import type { Action } from "../in-memory/steps.ts";
import type { Subject } from "../in-memory/subject.ts";
import { type Samples, withSamples } from "../unknown/samples.ts";
import { withoutStamps } from "../unknown/symbols.ts";
import { calendarsOfTest, envOfTest } from "./env.ts";
import type { Player } from "./player.ts";
import { type Draft, record, recordAssuming } from "./record.ts";
import { rowMocks } from "./rows.ts";
import type { Scenario } from "./scenario.ts";

const MOST_TRIES = 200;
const MOST_TURNS = 1000;

function* actionsOf({ events }: Outcome, real: (action: Action) => Action, { rehearsal }: Player): Generator<Action> {
  const began = rehearsal.store.now;
  for (const { at, actions, node, isAhead } of events) {
    const left = began + at - rehearsal.store.now - (isAhead ? 1 : 0);
    if (left > 0) yield { advance: toDuration(left) };
    // A timer of unknown length has no time of its own to advance to, and nor has one that is due with others.
    if ((left <= 0 || isAhead) && actions.length === 0 && rehearsal.waits().some(({ name }) => name === node)) {
      yield { timeOut: { node: node as string } };
    }
    yield* actions.map(real);
    // Explore lets every branch pass a Throttle at once, and a test must wait until they have.
    for (let turns = 0, at = rehearsal.nextTurnAt(); at && turns < MOST_TURNS; turns++, at = rehearsal.nextTurnAt())
      yield { advance: toDuration(at - rehearsal.store.now) };
  }
}

/**
 * Makes a test that takes an outcome's path. Its data is found by trying, one symbol at a time, the values near those
 * that the pipeline compares it with. Throws a Fault if no test takes that path.
 */
export async function scenarioFromOutcome(subject: Subject, outcome: Outcome, samples: Samples): Promise<Scenario> {
  const wanted = outcome.events.flatMap(({ path }) => path);
  const name = withoutStamps(outcome.summary)
    .replace(/[⟨⟩\p{Cc}]/gu, "")
    .slice(0, LIMITS.nameLength);
  const draftWith = (chosen: JsonObject): Draft => {
    const real = (action: Action) => withSamples(action as JsonObject, samples, chosen) as Action;
    return {
      name,
      ...envOfTest(subject, samples, chosen),
      ...calendarsOfTest(subject),
      ...rowMocks(subject, samples, chosen),
      actions: (player) => actionsOf(outcome, real, player),
    };
  };
  const symbols = new Set(outcome.events.flatMap(({ assumed }) => assumed.flatMap((one) => one.symbols)));
  const changes = [...symbols].flatMap((one) => (samples[one] ?? []).map((value) => ({ [one]: value })));
  let chosen: JsonObject = {};
  let best = await record(subject, draftWith(chosen), wanted);
  for (let tries = 0, improved = true; improved && !best.scenario; ) {
    improved = false;
    for (const change of changes) {
      if (best.scenario || ++tries > MOST_TRIES) break;
      const tried = await record(subject, draftWith({ ...chosen, ...change }), wanted);
      if (!tried.scenario && tried.matched <= best.matched) continue;
      [best, chosen, improved] = [tried, { ...chosen, ...change }, true];
    }
  }
  return best.scenario ?? recordAssuming(subject, draftWith(chosen), wanted);
}
