import { type Changes, firingView, fromSortable, ownerOf, type RunRow, tallyIds, waitView } from "@signalbox/engine";
import { isLive, toMilliseconds } from "@signalbox/model";
import { THROTTLES } from "../pipelines.ts";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journals } from "./journals.ts";

/* Throttles, concurrency keys and batches. Spans are measured in real time, which no clock can set back. */

const keyOf = ({ body }: RunRow): string | undefined =>
  body.includes('"queueKey"') ? JSON.parse(body).queueKey?.hash : undefined;
/** What is due and keeps failing is put off for a second, and then for twice as long each time. */
const isPause = (milliseconds: number) => Number.isInteger(Math.log2(milliseconds / 1000));
const isActive = ({ status }: RunRow) => isLive(status) && status !== "queued";

export class PaceAudit {
  /** By run, the last seq of each commit's journal row and when that was. */
  private readonly written = new Map<string, [lastSeq: number, at: number][]>();
  /** The moments at which a branch waited at a Throttle whose timer was not due. */
  private readonly waited: { name: string; at: number }[] = [];
  private active = new Set<string>();
  private wasPutOff = false;
  private offset: number | undefined;

  noteCommit(history: Situation, changes: Changes): void {
    const { disk } = history;
    for (const { id } of changes.journal?.insert ?? []) {
      const rows = this.written.get(ownerOf(id)) ?? [];
      this.written.set(ownerOf(id), [...rows, [fromSortable(id.slice(id.indexOf("-") + 1)), disk.elapsed]]);
    }
    // A Throttle waits longer than it must once the clock is set back, or its timer is put off after a failed commit.
    this.wasPutOff ||= !!changes.work?.update.some(
      ({ id, dueAt }) => id.startsWith("throttle ") && isPause(dueAt - disk.now),
    );
    this.offset ??= disk.now - disk.elapsed;
    const isSteady = !this.wasPutOff && this.offset === disk.now - disk.elapsed;
    if (isSteady && disk.rows("work").every(({ dueAt }) => dueAt > disk.now)) {
      for (const row of disk.rows("waits").filter(({ kind }) => kind === "throttle")) {
        const run = disk.row("runs", ownerOf(row.id)) as RunRow;
        // One that is ending, or whose chores are put off, may have yet to close this wait, and then wants no slot.
        const isStill = (run.dueAt === null || run.dueAt > disk.now) && !/"(ending|chores)":/.test(run.state ?? "");
        if (isStill) this.waited.push({ name: waitView(row).throttle?.name as string, at: disk.elapsed });
      }
    }
    if (changes.runs) this.checkKeys(history);
  }

  check(history: Situation, journals: Journals): void {
    const passes = [...journals.values()].flatMap(({ run, entries }) =>
      entries.flatMap(({ kind, seq, pin, input, by }) => {
        const isPass = kind === "step" && pin === "out" && input?.per !== undefined && !by;
        const [, at = 0] = (isPass && this.written.get(run.id)?.find(([lastSeq]) => lastSeq >= seq)) || [];
        return isPass ? { name: input.name, at } : [];
      }),
    );
    for (const { name, limit, per } of THROTTLES) {
      const times = passes.flatMap((pass) => (pass.name === name ? pass.at : []));
      const inSpanUpTo = (end: number) => times.filter((at) => at <= end && at > end - toMilliseconds(per)).length;
      insist(
        times.every((at) => inSpanUpTo(at) <= limit),
        "no span passes a Throttle's limit",
        () => [name, times],
      );
      const idle = this.waited.find((one) => one.name === name && inSpanUpTo(one.at) < limit);
      insist(!idle, "no slot of a Throttle leaks", () => [idle, times]);
    }
    checkBatches(history, journals);
  }

  private checkKeys(history: Situation): void {
    const { disk, world } = history;
    const live = disk.rows("runs").filter(({ status }) => isLive(status));
    const truth = new Map<string, number>();
    for (const run of live) {
      const hash = keyOf(run);
      const id = hash && (isActive(run) ? tallyIds.activeWithKey : tallyIds.queuedWithKey)(run.pipeline, hash);
      if (id) truth.set(id, (truth.get(id) ?? 0) + 1);
    }
    const stored = disk.rows("tallies").filter(({ id }) => id.startsWith("key "));
    const isTrue = stored.length === truth.size && stored.every(({ id, amount }) => truth.get(id) === amount);
    insist(isTrue, "a key's tallies are true, and gone at zero", () => [stored, [...truth]]);
    for (const run of live.filter((one) => isActive(one) && !this.active.has(one.id))) {
      const { pipeline } = run;
      const { key, limit = 0 } =
        world.fileOf({ pipeline, version: history.versionOf(pipeline) }).settings?.concurrency ?? {};
      const count = truth.get(tallyIds.activeWithKey(pipeline, keyOf(run) ?? ""));
      insist(!key || (count !== undefined && count <= limit), "a concurrency limit holds for each key", () => run);
    }
    this.active = new Set(live.filter(isActive).map(({ id }) => id));
  }
}

/** The ids of the signals in the batch that started a run. */
export const batchOf = (entries: { output?: Record<string, unknown> }[]): string[] =>
  (entries[0]?.output?.signalIds as string[] | undefined) ?? [];

function checkBatches({ disk, ledger }: Situation, journals: Journals): void {
  const taken = [...journals.values()].flatMap(({ run, entries }) =>
    batchOf(entries).map((id) => `${run.pipeline} ${id}`),
  );
  const deleted = new Set(
    [...ledger.deleted].flatMap((id) => ledger.saved.get(id) ?? []).map(({ pipeline, id }) => `${pipeline} ${id}`),
  );
  const given = disk
    .rows("firings")
    .map(firingView)
    .flatMap(({ id, batchedFor = [] }) => batchedFor.map((pipeline) => `${pipeline} ${id}`));
  for (const signal of given) {
    const count = taken.filter((other) => other === signal).length;
    insist(count === 1 || (count === 0 && deleted.has(signal)), "each signal is in one batch", () => [signal, count]);
  }
}
