import { Fault, isLive, toMilliseconds } from "@signalbox/model";
import type { PathEntry } from "../explore/results.ts";
import { toDuration } from "../explore/words.ts";
import { ACTIONS, type Action } from "../in-memory/steps.ts";
import type { Subject } from "../in-memory/subject.ts";
import { type Effects, effectsOf } from "./effects.ts";
import { pathOf, sharedLength } from "./expectations.ts";
import { Player } from "./player.ts";
import type { Expectation, Scenario } from "./scenario.ts";

/** A longer path or list, and a larger value, is left out of a test, which stays small enough to read. */
const LONGEST_LIST = 100;
const LARGEST_VALUE = 8192;

const smallFields = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined && JSON.stringify(value).length <= LARGEST_VALUE),
  ) as Fields;

/** What a new test holds of the run's effects. */
function held({ timeouts, requests, emitted, response }: Effects): Expectation {
  const fits = ({ length }: unknown[]) => length > 0 && length <= LONGEST_LIST;
  return {
    ...(fits(timeouts) && { timeouts }),
    ...(fits(requests) && { requests: requests.map(({ node, input }) => ({ node, input: smallFields(input) })) }),
    ...(fits(emitted) && { emitted: emitted.map(smallFields) }),
    ...(response && { response: smallFields(response) }),
  };
}

export type Draft = Omit<Scenario, "steps"> & {
  /** Gives the steps one by one, so that each can depend on where the one before has left the rehearsal. */
  actions(player: Player): Iterable<Action>;
};

/** Plays a draft, and makes it a test that expects what happened. `matched` is how far it kept to the wanted path. */
export async function record(subject: Subject, { actions, ...head }: Draft, wanted: readonly PathEntry[]) {
  const player = await Player.begin(subject, head);
  const steps: Scenario["steps"] = [];
  let refused = false;
  try {
    for (const action of actions(player)) {
      // A sample may be of the wrong type, and a test that holds it could not be read again.
      if (!ACTIONS.start.safeParse(action.start).success) return { matched: 0 };
      await player.perform(action);
      const pause = action.advance && steps.at(-1)?.advance;
      if (!pause || !action.advance) steps.push(action);
      else steps.splice(-1, 1, { advance: toDuration(toMilliseconds(pause) + toMilliseconds(action.advance)) });
    }
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    refused = true;
  }
  const path = pathOf(await player.rehearsal.journal());
  const matched = sharedLength(pathOf(wanted), path);
  if (refused || matched < Math.max(path.length, pathOf(wanted).length)) return { matched };
  const { status, output, error, waits } = await player.rehearsal.run();
  const expect: Expectation = { status };
  if (status === "completed") expect.output = output;
  if (error) expect.error = { code: error.code, node: error.node };
  if (isLive(status)) expect.waitingAt = [...new Set(waits.map(({ node }) => node))];
  if (path.length <= LONGEST_LIST) expect.path = path;
  Object.assign(expect, held(await effectsOf(player.rehearsal)));
  return { matched, scenario: { ...head, steps: [...steps, { expect }] } satisfies Scenario };
}

/** The last resort: the test is told which way the If and Switch nodes go at which its data would send it elsewhere. */
export async function recordAssuming(subject: Subject, draft: Draft, wanted: readonly PathEntry[]): Promise<Scenario> {
  const steps = wanted.filter(({ kind }) => kind === "step");
  const assume = new Map<string, string[]>();
  for (;;) {
    const forced = assume.size > 0 ? { assume: Object.fromEntries(assume) } : {};
    const { scenario, matched } = await record(subject, { ...draft, ...forced }, wanted);
    if (scenario) return scenario;
    const node = subject.file.nodes.find(({ id }) => id === steps[matched]?.node);
    if (!node || assume.has(node.id) || subject.registry.get(node.type)?.does !== "branch") {
      const where = node ? `at "${node.id}"` : "at its end";
      throw new Fault("not-repeatable", `No test could be made that takes this path: it goes another way ${where}.`);
    }
    assume.set(
      node.id,
      steps.flatMap((step) => (step.node === node.id ? (step.pin ?? "out") : [])),
    );
  }
}
