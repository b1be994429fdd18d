import { type CallRow, type Changes, sortable, tallyIds } from "@signalbox/engine";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journals } from "./journals.ts";

const GAUGE = /^jobs \S+ (waiting|working|paused)$/;

interface JobRecord {
  queue: string;
  state: "waiting" | "working" | "paused";
  dueAt: number;
  lease?: string;
  lost: number;
}

function recordOf({ lane, leased, dueAt, body }: CallRow): JobRecord | undefined {
  if (!body.includes('"job":')) return undefined;
  const { job, fence, cutOff = 0 } = JSON.parse(body);
  const state = leased ? "working" : lane.startsWith("~") ? "waiting" : "paused";
  return job && { queue: job.queue, state, dueAt, lease: leased ? fence : undefined, lost: cutOff };
}

/** Follows each job's row from commit to commit. */
export class JobAudit {
  /** By id, as each was last stored. */
  private readonly jobs = new Map<string, JobRecord>();

  noteCommit({ disk }: Situation, { calls }: Changes): void {
    if (!calls) return;
    for (const row of [...calls.insert, ...calls.update]) {
      const [before, after] = [calls.insert.includes(row) ? undefined : this.jobs.get(row.id), recordOf(row)];
      if (!after) continue;
      this.jobs.set(row.id, after);
      if (before?.state !== "working") continue;
      const evidence = () => [row.id, before, after];
      insist((after.lease ?? before.lease) === before.lease, "a job has one worker at a time", evidence);
      insist(after.lost <= before.lost || before.dueAt <= disk.now, "no lease ends early", evidence);
      insist(after.lost < 5, "a job is given up at its fifth lost lease", evidence);
    }
    const gaps = new Map(disk.rows("tallies").flatMap(({ id, amount }) => (GAUGE.test(id) ? [[id, amount]] : [])));
    for (const { queue, state } of disk.rows("calls").flatMap((row) => recordOf(row) ?? [])) {
      const id = tallyIds.jobs(queue, state);
      gaps.set(id, (gaps.get(id) ?? 0) - 1);
    }
    for (const [id, gap] of gaps) insist(gap === 0, "a queue's depth is its true count", () => ({ id, gap }));
  }

  /** For when the engine has nothing left to do. */
  checkPolls({ disk, engine, ledger }: Situation): void {
    for (const { queue } of [...ledger.polls].filter((poll) => poll.engine === engine)) {
      const beside = disk.rows("calls").find(({ lane, dueAt }) => lane === `~${queue}` && dueAt <= disk.now);
      insist(!beside, "no worker waits beside a job", () => beside);
    }
  }

  check({ ledger, world }: Situation, journals: Journals): void {
    const results = new Set<unknown>();
    for (const { run, entries } of journals.values()) {
      for (const { kind, node, pin, park = 0, output } of entries) {
        if (kind !== "step" || pin !== "out" || world.typeOf(run, node) !== "job") continue;
        const { lease } = this.jobs.get(`${run.id}-${sortable(park)}`) ?? {};
        const isSound = output?.result === lease && !results.has(lease);
        insist(isSound, "only the worker that has a job can complete it", () => [run.id, output, lease]);
        results.add(lease);
      }
    }
    const done = ledger.jobs.filter(({ lease }) => ledger.acceptedLeases.has(lease));
    for (const { id, lease } of done)
      insist(this.jobs.get(id)?.lease === lease, "only the worker that has a job can complete it", () => [id, lease]);
  }
}
