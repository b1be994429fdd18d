import {
  type Changes,
  ownerOf,
  type RunRow,
  signalAddress,
  tallyIds,
  type WaitRow,
  type WorkRow,
  waitView,
} from "@signalbox/engine";
import { isLive, type OpenWait } from "@signalbox/model";
import type { SavedRecord } from "../ledger.ts";
import type { Situation } from "../situation.ts";
import { isCatching } from "../world.ts";
import { insist } from "./broken.ts";
import type { Journals } from "./journals.ts";

/* What must be true of the store's rows. */

/** The waits that a signal could win now. */
export function openWaits({ disk, ledger, world }: Situation): { run: RunRow; wait: OpenWait }[] {
  const inTime = ({ id, kind, dueAt }: WaitRow) =>
    kind === "signal" && !ledger.waitsPutOff.has(id) && (dueAt as number) > disk.now;
  return disk
    .rows("waits")
    .filter(inTime)
    .map((row) => ({ run: disk.row("runs", ownerOf(row.id)) as RunRow, wait: waitView(row) }))
    .filter(({ run }) => world.deadlineOf(run) > disk.now);
}

function couldTake({ world, ledger }: Situation, run: RunRow, wait: OpenWait, saved: SavedRecord): boolean {
  const { signal, key, node = wait.node, row } = saved;
  if (signal !== wait.answerWith || saved.pipeline !== run.pipeline || node !== wait.node) return false;
  // A wait that a move only renames stays as it is, and does not look for what was sent to its new name before.
  if (saved.node !== undefined && row.id <= (ledger.waitNames.get(wait.id)?.since ?? "")) return false;
  const type = world.typeOf(run, node);
  // One signal fills one entry, however long it stays.
  if (!isCatching(type) || (saved.stays && type === "wait-for-multiple")) return false;
  if (row.dueAt === null) {
    // A signal that was sent to a session by its run's id may have another key than that session's.
    const isForItsSession = row.box.endsWith(` ${signalAddress(signal, world.sessionKey(run) ?? null)}`);
    const isInSession = isForItsSession && world.has(run, "receive-signal", signal);
    return row.runId === null && isInSession && key === wait.key && !world.has(run, "on-signal", signal);
  }
  return row.runId === null ? key === wait.key : row.runId === run.id && (key ?? wait.key) === wait.key;
}

/** Whether it is in the side branch of a wait whose deadline came before the signal. Only that timer is missing to close it. */
function cameTooLate({ disk }: Situation, run: RunRow, wait: OpenWait, { at }: SavedRecord): boolean {
  const { frame } = JSON.parse((disk.row("waits", wait.id) as WaitRow).body);
  const { parks } = frame ? JSON.parse(disk.row("frames", frame)?.body ?? "") : JSON.parse(run.state ?? "").root;
  const isOwner = (row: WaitRow) =>
    ownerOf(row.id) === run.id && row.kind !== "reminder" && parks[wait.park].within?.includes(waitView(row).park);
  return disk.rows("waits").some((row) => isOwner(row) && row.dueAt !== null && row.dueAt <= at);
}

/** Whether wide work is under way, which has yet to come to some rows. */
export function isHalfway({ disk }: Situation): boolean {
  const hasChores = ({ status, state }: RunRow) =>
    isLive(status) && (/"(ending|hold)":/.test(state ?? "") || (status !== "queued" && state?.includes('"chores":')));
  const isTimer = ({ id, body }: WorkRow) =>
    /^(throttle|batch|pause) /.test(id) || body.includes('"atTimeout":') || disk.row("calls", id);
  return !disk.rows("work").every(isTimer) || disk.rows("runs").some(hasChores);
}

export function checkCommit(history: Situation, changes: Changes): void {
  const { disk, world, ledger } = history;
  for (const { id, body } of [...(changes.work?.insert ?? []), ...(changes.work?.update ?? [])]) {
    const pause = id.startsWith("pause ") && JSON.parse(body);
    if (pause?.table === "waits") ledger.waitsPutOff.add(pause.id);
  }
  if (changes.waits?.insert.length || changes.saved?.insert.length) {
    // As it was saved: a removal that fails is put off, but the signal has expired.
    const kept = disk
      .rows("saved")
      .map(({ id }) => ledger.saved.get(id) as SavedRecord)
      .filter(({ row: { dueAt } }) => dueAt === null || dueAt > disk.now);
    const waits = kept.length > 0 && !isHalfway(history) ? openWaits(history) : [];
    for (const { run, wait } of waits) {
      const beside = kept.find(
        (saved) => couldTake(history, run, wait, saved) && !cameTooLate(history, run, wait, saved),
      );
      insist(!beside, "no wait stays open beside a saved signal that matches", () => [wait, beside]);
    }
  }
  if (!changes.runs || !changes.sessions) return;
  const owned = new Set<string>();
  for (const run of disk.rows("runs")) {
    // A failed session does not take its key back only to undo.
    const key = isLive(run.status) && !run.state?.includes('"wasSession":') ? world.sessionKey(run) : undefined;
    if (key === undefined) continue;
    insist(!owned.has(run.pipeline + key), "a key has one live session", () => run);
    owned.add(run.pipeline + key);
  }
}

const GAUGE = /^(active|queued|live|parked|saved|fired) |^total .* started$/;

export function checkTallies({ disk, ledger }: Situation): void {
  const truth = new Map<string, number>();
  const count = (id: string, amount = 1) => truth.set(id, (truth.get(id) ?? 0) + amount);
  for (const { pipeline, version, status } of disk.rows("runs")) {
    count(tallyIds.total(pipeline, "started"));
    if (!isLive(status)) continue;
    count(tallyIds.live(pipeline, version));
    count(status === "queued" ? tallyIds.queued(pipeline) : tallyIds.active(pipeline));
  }
  const parks = new Map(disk.rows("waits").map((row) => [row.id.slice(0, row.id.lastIndexOf("-")), row]));
  for (const row of parks.values()) if (row.kind !== "budget") count(tallyIds.parked(row.pipeline, waitView(row).node));
  for (const { id } of disk.rows("saved")) count(tallyIds.saved(ledger.saved.get(id)?.signal as string));
  for (const { id, signal, outcome } of disk.rows("firings")) {
    if (!disk.row("work", id)) count(tallyIds.fired(JSON.parse(signal), outcome));
  }
  for (const { id, amount } of disk.rows("tallies")) if (GAUGE.test(id)) count(id, -amount);
  for (const [id, gap] of truth) insist(gap === 0, "tallies equal the true counts", () => ({ id, short: gap }));
}

/** Once every run has ended. A failed run keeps what a retry would need. */
export function checkNothingIsLeft({ disk }: Situation, journals: Journals): void {
  const hasFailed = (runId: string | null) => journals.get(runId ?? "")?.run.status === "failed";
  const exists = (id: string) => disk.row("runs", id) ?? disk.row("firings", id) ?? disk.row("saved", id);
  const held = new Set(disk.rows("holds").map((hold) => hold.held));
  const left = [
    ...disk.rows("waits"),
    ...disk.rows("calls"),
    ...disk.rows("work"),
    ...disk.rows("frames").filter(({ id }) => !hasFailed(ownerOf(id))),
    ...disk.rows("saved").filter(({ runId, dueAt }) => dueAt !== null || !hasFailed(runId)),
    ...disk.rows("pages").filter(({ id }) => !hasFailed(ownerOf(id))),
    ...disk.rows("sessions"),
    ...disk.rows("queue"),
    ...disk.rows("holds").filter(({ holder }) => !exists(holder)),
    ...disk.rows("blobs").filter(({ id }) => !held.has(id.split("+")[0] as string)),
    ...disk.rows("runs").filter(({ dueAt }) => dueAt !== null),
  ];
  const lost = [...held].filter((id) => id.includes("-") && !disk.row("blobs", id));
  insist(lost.length === 0, "a value that is held is there", () => lost);
  insist(left.length === 0, "nothing is left over", () => left);
}
