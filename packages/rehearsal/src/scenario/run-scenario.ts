import { Fault } from "@signalbox/model";
import type { PathEntry } from "../explore/results.ts";
import type { Subject } from "../in-memory/subject.ts";
import { describePath, firstTurn, pathOf, unmet } from "./expectations.ts";
import { Player } from "./player.ts";
import type { Scenario } from "./scenario.ts";

export interface ScenarioResult {
  name: string;
  /** Why it failed, in lines. Null if it passed. */
  failure: string | null;
  /** The index of the step at which it failed, if it got to one. */
  failedStep: number | null;
  /** What the run did, as far as it got. */
  path: PathEntry[];
}

/** Runs a test on the real engine, under a virtual clock that starts on 1 January 2030. */
export async function runScenario(subject: Subject, scenario: Scenario): Promise<ScenarioResult> {
  const { name, steps } = scenario;
  let player: Player | undefined;
  let place = "";
  let reached: number | null = null;
  let fault: string | undefined;
  try {
    player = await Player.begin(subject, scenario);
    for (const [index, step] of steps.entries()) {
      reached = index;
      place = `Step ${index + 1} (${Object.keys(step)[0]}): `;
      if (step.expect) fault = await unmet(player.rehearsal, step.expect);
      else await player.perform(step);
      if (fault) break;
    }
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    fault = thrown.message;
  }
  const journal = (await player?.rehearsal.journal()) ?? [];
  const path = journal.map(({ kind, node, pin, iteration }) => ({ kind, node, pin, iteration }));
  const taken = path.length > 0 ? `\nThe run went: ${describePath(pathOf(path))}` : "";
  if (fault === undefined) return { name, failure: null, failedStep: null, path };
  // A step that finds nothing to answer or to resolve is only the consequence of an earlier turn.
  const wanted = steps.slice(reached ?? 0).find(({ expect }) => expect?.path)?.expect?.path;
  const turn = wanted && firstTurn(wanted, pathOf(path));
  const cause = turn && turn !== fault ? `${turn}\n${fault}` : fault;
  return { name, failure: place + cause + taken, failedStep: reached, path };
}
