import { schedule } from "../runs/advance.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import { deliver } from "./deliver.ts";
import { type Emission, messageOf } from "./emit.ts";
import { handlerFor, watchHandler } from "./handlers.ts";
import { boxes, isSessionTrigger, saveForRun } from "./mail.ts";
import { type OpenEntry, takersInRun } from "./wait-rows.ts";

export type Fate = "reached" | "saved" | "unwanted";

/** Whether a handler of this run, and no wait, is to take the signal. */
export function isForHandler(run: LoadedRun, { signal, node }: Pick<Emission, "signal" | "node">): boolean {
  const nodes = run.version.handlers.get(signal);
  return nodes !== undefined && (node === undefined || nodes.includes(node));
}

/** Puts a signal in line for a handler. These waits watch it. */
export function sendToHandler(run: LoadedRun, emission: Emission, watchers: OpenEntry[]): void {
  const saved = saveForRun(run, boxes.handler(run, emission.signal), emission);
  handlerFor(run, emission.signal).hasWork = true;
  for (const entry of watchers) watchHandler(entry, entry.index, messageOf(emission), saved);
  schedule(run);
}

/**
 * Plans to send a signal to one live run, named by its id or by its session's key: to its handler, else to its open
 * waits, else it is saved for that run. With a `key` of undefined, keys are not compared.
 */
export function planSend(run: LoadedRun, emission: Emission, key: string | null | undefined): () => Fate {
  const { signal, node } = emission;
  // It may start the next session.
  if (isSessionTrigger(run, signal)) run.batch.services.chains.refuseLoop(emission.origin.lineage);
  if (isForHandler(run, emission)) {
    const watchers = takersInRun(run, { signal, key }, false);
    const isForNextSession = run.state.finishing && isSessionTrigger(run, signal) && watchers.length === 0;
    return () => {
      if (isForNextSession) {
        saveForRun(run, boxes.session(run, signal), emission);
        return "saved";
      }
      sendToHandler(run, emission, watchers);
      return "reached";
    };
  }
  const forSession = isSessionTrigger(run, signal) && (key === undefined || key === run.body.key);
  const entries = takersInRun(run, { signal, key, node }, forSession);
  return () => {
    for (const entry of entries) deliver(entry, entry.index, messageOf(emission));
    const taken = entries.length > 0;
    const keep = forSession ? !taken : run.version.caught.has(signal) && !(taken && emission.cleanup);
    const box = forSession && node === undefined ? boxes.session(run, signal) : boxes.run(run, signal, key);
    if (keep) saveForRun(run, box, emission);
    return taken ? "reached" : keep ? "saved" : "unwanted";
  };
}
