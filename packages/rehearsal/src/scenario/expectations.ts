import { liveRow, rowId, type SharedRow } from "@signalbox/engine";
import {
  type Duration,
  describeDuration,
  isJsonObject,
  isLive,
  type Json,
  type Run,
  toMilliseconds,
} from "@signalbox/model";
import type { PathEntry } from "../explore/results.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import { type Effects, effectsOf, withoutIds } from "./effects.ts";
import type { Expectation } from "./scenario.ts";

const SHOWN_STEPS = 12;

/** The steps of a run, as a test writes them. */
export const pathOf = (entries: readonly PathEntry[]): string[] =>
  entries.flatMap(({ kind, node, pin = "out" }) =>
    kind !== "step" ? [] : pin === "out" ? `${node}` : `${node}.${pin}`,
  );

export function sharedLength(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((step, place) => step !== b[place]);
  return index < 0 ? a.length : index;
}

export const describePath = (path: readonly string[]): string =>
  [...(path.length > SHOWN_STEPS ? ["…"] : []), ...path.slice(-SHOWN_STEPS)].join(" → ");

function brief(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? "missing";
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

/** Says where a value first differs from the one that is expected. The order of fields does not count. */
function difference(name: string, actual: Json | undefined, expected: Json | undefined): string | undefined {
  const alike = Array.isArray(actual) ? Array.isArray(expected) : isJsonObject(actual) && isJsonObject(expected);
  if (!alike) return actual === expected ? undefined : `${name} is ${brief(actual)}, but should be ${brief(expected)}.`;
  const [have, want] = [actual, expected].map((value) => new Map(Object.entries(value as object))) as [
    Map<string, Json>,
    Map<string, Json>,
  ];
  for (const field of new Set([...want.keys(), ...have.keys()])) {
    const found = difference(
      Array.isArray(actual) ? `${name}[${field}]` : `${name}.${field}`,
      have.get(field),
      want.get(field),
    );
    if (found) return found;
  }
  return undefined;
}

/** Only the fields that are expected. */
const picked = (actual: object | null | undefined, expected: object | undefined): Json | undefined =>
  actual && expected
    ? Object.fromEntries(Object.entries(actual).filter(([name]) => name in expected))
    : (actual as Json);

function describeState({ status, error, waits }: Run, rehearsal: Rehearsal): string {
  if (error) return `it ended ${status}${error.node ? ` at "${error.node}"` : ""}: ${error.message.replace(/\.$/, "")}`;
  if (!isLive(status)) return `it has ${status === "completed" ? status : `ended ${status}`}`;
  const [call] = rehearsal.calls();
  if (call) return `the outside call "${call.name}" is still under way. Give it a mock, or a "resolve" step`;
  const awaited = new Set(waits.map(({ node, answerWith }) => `at "${node}"${answerWith ? ` for ${answerWith}` : ""}`));
  return `it is ${status} ${[...awaited].join(" and ")}`;
}

const after = (path: readonly string[]) => (path.length > 0 ? `After ${describePath(path)}, the` : "At its start, the");

/** Says at which node a run first left the path that is expected, if it has. */
export function firstTurn(expected: readonly string[], path: readonly string[]): string | undefined {
  const shared = sharedLength(expected, path);
  const [wanted, taken] = [expected[shared], path[shared]];
  if (taken === undefined) return undefined;
  const instead = wanted ? `instead of ${wanted}` : "where it should stop";
  return `${after(path.slice(0, shared))} run went another way: to ${taken}, ${instead}.`;
}

function wrongTimeout({ timeouts }: Effects, expected: Expectation["timeouts"] = []): string | undefined {
  const inWords = (lengths: Duration[]) => lengths.map(describeDuration).join(" and ");
  const sorted = (lengths: Duration[]) => [...new Set(lengths.map(toMilliseconds))].sort().join();
  for (const node of new Set(expected.map((one) => one.node))) {
    const lengthsIn = (all: Effects["timeouts"]) => all.flatMap((one) => (one.node === node ? one.after : []));
    const [have, want] = [lengthsIn(timeouts), lengthsIn(expected)];
    if (sorted(have) === sorted(want)) continue;
    const what = node === null ? "The run's time limit" : `The time that "${node}" waits`;
    return `${what} is ${inWords(have) || "not set"}, but should be ${inWords(want)}.`;
  }
  return undefined;
}

function wrongRequest({ requests }: Effects, expected: Expectation["requests"]): string | undefined {
  for (let index = 0; expected && index < Math.max(requests.length, expected.length); index++) {
    const [sent, wanted] = [requests[index], expected[index]];
    if (!sent) return `"${wanted?.node}" should have made request ${index + 1}, but there is none.`;
    if (sent.node !== wanted?.node)
      return `Request ${index + 1} is from "${sent.node}", but ${wanted ? `should be from "${wanted.node}"` : "there should be none"}.`;
    const found = wanted.input && difference("its input", picked(sent.input, wanted.input), withoutIds(wanted.input));
    if (found) return `In the request of "${sent.node}", ${found.replace("its input.", "")}`;
  }
  return undefined;
}

function wrongEmit({ emitted }: Effects, expected: Expectation["emitted"]): string | undefined {
  if (!expected) return undefined;
  const sent = emitted.map((one, index) => picked(one, expected[index] ?? { signal: 0, key: 0 }) ?? null);
  const wanted = expected.map(({ key, ...rest }) => ({
    ...rest,
    ...(key !== undefined && { key: typeof key === "number" ? String(key) : key }),
  }));
  return difference("emitted", sent, withoutIds(wanted));
}

function wrongRow({ store }: Rehearsal, expected: Expectation["tables"] = {}): string | undefined {
  for (const [table, rows] of Object.entries(expected)) {
    for (const [key, wanted] of Object.entries(rows)) {
      const row = liveRow(store.rows("shared").get(rowId(table, key)) as SharedRow | undefined, store.now);
      const found = difference(key, row?.value ?? null, wanted);
      if (found) return `In the table "${table}", ${found}`;
    }
  }
  return undefined;
}

/** The first way in which the run is not as expected, as a sentence. */
export async function unmet(rehearsal: Rehearsal, expected: Expectation): Promise<string | undefined> {
  const run = await rehearsal.run();
  const path = pathOf(await rehearsal.journal());
  const state = describeState(run, rehearsal);
  if (expected.path && expected.path.join() !== path.join()) {
    const turn = firstTurn(expected.path, path);
    return turn ?? `${after(path)} run should go on to ${expected.path[path.length]}, but ${state}.`;
  }
  if (expected.status && expected.status !== run.status)
    return `The run should ${isLive(expected.status) ? "be" : "have ended"} ${expected.status}, but ${state}.`;
  const waitingAt = new Set(run.waits.map(({ node }) => node));
  if (expected.waitingAt && [...waitingAt].sort().join() !== [...new Set(expected.waitingAt)].sort().join()) {
    return `The run should be waiting at ${expected.waitingAt.map((node) => `"${node}"`).join(" and ") || "no node"}, but ${state}.`;
  }
  if (expected.output !== undefined && run.status !== "completed" && expected.status === undefined) {
    return `The run should have an output, but ${state}.`;
  }
  const effects = await effectsOf(rehearsal);
  const { response } = expected;
  return (
    (expected.output === undefined ? undefined : difference("output", run.output, expected.output)) ??
    (expected.error && difference("error", picked(run.error, expected.error), expected.error)) ??
    wrongTimeout(effects, expected.timeouts) ??
    wrongRequest(effects, expected.requests) ??
    wrongRow(rehearsal, expected.tables) ??
    wrongEmit(effects, expected.emitted) ??
    (response && difference("response", picked(effects.response, response), withoutIds(response)))
  );
}
