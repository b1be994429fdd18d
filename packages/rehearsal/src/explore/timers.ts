import type { SavedRow, WaitRow } from "@signalbox/engine";
import { parkOfWait } from "../in-memory/parks.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import type { Happening } from "./results.ts";
import { after, titled } from "./words.ts";

/*
 * While it explores, the engine's clock stands still. So every deadline in its rows gives its timer's length, states
 * hold no dates, and a timer is fired by moving its deadline into the past. The zones say which timer can be next.
 */

export interface Timer {
  id: string;
  /** The timer of a `call` never fires: the call has ended by then. */
  kind: "wait" | "reminder" | "delay" | "run" | "budget" | "saved" | "call" | "batch";
  length: number;
  runId: string;
  pipeline: string;
  /** Of a saved signal, its name. */
  node: string | null;
}

/** Fires timers together, in this order. */
export async function fire(rehearsal: Rehearsal, timers: readonly Timer[]): Promise<void> {
  const { store } = rehearsal;
  const longAgo = store.now - timers.length - 1;
  const byPark = (rows: WaitRow[]) => new Map(rows.map((row) => [parkOfWait(row.id), row]));
  const reminders = byPark(rehearsal.rows("waits").filter(({ kind }) => kind === "reminder"));
  const waits = byPark(rehearsal.rows("waits").filter(({ kind }) => kind !== "reminder"));
  for (const [index, { id, kind, runId }] of timers.entries()) {
    const dueAt = longAgo + 1 + index;
    if (kind === "run" || kind === "budget") {
      rehearsal.inspection.expire(runId, kind === "run" ? "deadline" : "budget", dueAt);
    } else if (kind === "batch") rehearsal.inspection.closeGathering(id, dueAt);
    else {
      const timed = kind === "reminder" ? reminders.get(parkOfWait(id)) : waits.get(id);
      const row = (kind === "saved" ? store.rows("saved").get(id) : timed) as SavedRow | WaitRow;
      store.rows(kind === "saved" ? "saved" : "waits").set(row.id, { ...row, dueAt });
    }
  }
  await rehearsal.engine.tick();
}

export function describeTimers(
  rehearsal: Rehearsal,
  timers: readonly Timer[],
): Pick<Happening, "kind" | "node" | "text"> {
  const described = timers.map(({ kind, length, runId, pipeline, node }) => {
    const run = runId === rehearsal.runId ? "The run" : `The run of ${pipeline}`;
    if (kind === "run") return { kind: "timeout" as const, node: null, text: `${run} times out${after(length)}` };
    if (kind === "budget" || kind === "saved") {
      const text = kind === "saved" ? `The saved ${node} expires${after(length)}` : `${run} uses up its budget`;
      return { kind: "expiry" as const, node: null, text };
    }
    const name = rehearsal.nameOf(pipeline, node as string);
    if (kind === "batch")
      return {
        kind: "delay" as const,
        node: name,
        text: `${titled(rehearsal, name)} completes its batch${after(length)}`,
      };
    if (kind === "reminder") return { kind: "expiry" as const, node: null, text: `${titled(rehearsal, name)} reminds` };
    const text = `${titled(rehearsal, name)} ${kind === "wait" ? "times out" : "ends"}${after(length)}`;
    return { kind: kind === "wait" ? ("timeout" as const) : kind, node: name, text };
  });
  const texts = [...new Set(described.map(({ text }) => text))];
  return { ...(described[0] as Happening), text: texts.join(" and ") };
}
