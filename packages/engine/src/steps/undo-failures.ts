/*
 * A step of an Undo branch that fails. The branch then fails as a run does, with its waits and calls set aside, and is
 * stored in its effect's row so that the other Undo branches can run. A retry puts it back as it was.
 */
import { setAside } from "../signals/opening.ts";
import type { Branch, CurrentUndo, Effect, Ending } from "../state/formats.ts";
import { type Change, type EditedRun, edit, type Frame, type Frozen, type Reading, type Run } from "../state/run.ts";
import { stopSpeaking } from "../state/speaking.ts";
import { valuesReadFrom } from "./scope.ts";

/**
 * Takes the branch that is first in line, and has failed, out of the way, so that the others get as far as they can. It
 * still counts in its frame, so a Join or a For Each waits for it. A side branch is not held, or its wait would go on
 * without what that was to send. It says whether it has held it.
 */
export function holdFailed(run: EditedRun, { loop, outer }: Frame, error: { node: string; message: string }): boolean {
  const current = run.state.undoing?.current;
  const { held = [] } = current ?? {};
  if (!current || run.state.ready[0]?.within?.length || held.length >= run.write.slice.rows) return false;
  current.held = [...held, { branch: run.state.ready.shift() as Branch, ...error }];
  // Or another Agent could wait for the conversation, and keep the Undo branch from ever failing.
  const agent = loop?.toolCall && outer?.parks[loop.park]?.conversing;
  if (agent) stopSpeaking(run, agent.execution);
  return true;
}

/** Whether an Undo branch has nothing left but what is held. It is asked while no branch is in line. */
export const isHeldUp = (read: Reading, { id, state }: Run): boolean =>
  !!state.undoing?.current?.held?.length &&
  state.pending === 0 &&
  read.table("waits").list({ prefix: `${id}-`, lock: id }, 1).length === 0;

/** The nodes at which a failed Undo branch stands, but for those at which its iterations are parked. */
export const nodesOfFailed = ({ failed = [], parks = {} }: Frozen<Effect>): string[] => [
  ...failed.flatMap((branch) => (branch.at === "node" ? branch.node : [])),
  ...Object.values(parks).map(({ node }) => node),
];

/** The next piece of putting a failed Undo branch away. After the last, the run is undoing again. */
export function putAway(read: Reading, run: Run, { error }: Frozen<Ending>): Change {
  // A large emit finds its park when it is done.
  if (run.state.emitting?.length)
    return (write) => {
      edit(write, run).tired = true;
    };
  return (
    setAside(read, run) ??
    ((write) => {
      const edited = edit(write, run);
      const { state, root } = edited;
      const current = state.undoing?.current as CurrentUndo;
      const { effect, held = [] } = current;
      const { node, message = "" } = held[0] ?? error ?? {};
      current.failure = { node: node ?? undefined, message, count: held.length + (error ? 1 : 0) };
      effect.failed = [...held.map(({ branch }) => branch), ...state.ready];
      effect.parks = Object.keys(root.parks).length > 0 ? root.parks : undefined;
      effect.pending = state.pending;
      effect.values = { ...effect.values, ...valuesReadFrom(run, root, nodesOfFailed(effect)) };
      current.held = undefined;
      stopSpeaking(edited);
      Object.assign(root, { parks: {}, busy: 0 });
      Object.assign(state, { ending: undefined, ready: [], pending: 0 });
    })
  );
}

export function putBack(run: EditedRun, { failed = [], parks = {}, pending = 0, skip }: Effect): void {
  const { state, root } = run;
  Object.assign(root, { parks, busy: failed.filter(({ frame }) => frame === undefined).length });
  // Start anew sends a call that has no key only if the operator has been told to check that one.
  const isNamed = state.undoRow === state.undoing?.named;
  const ready = failed.map((branch, index) =>
    branch.at === "node" ? { ...branch, unnamed: !isNamed || index > 0 || undefined } : branch,
  );
  Object.assign(state, { ready, pending });
  if (skip) run.addChore({ do: "skip", ...skip });
  run.addChore({ do: "open", retried: true });
}
