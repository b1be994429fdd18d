/*
 * A pipeline's concurrency limit. Its runs stand in one queue or, if it has a key, in one for each value. All that reads
 * or gives out a queue's places holds one lock: the id of its active tally. A key's tallies go when they reach zero.
 */
import type { PipelineEntry } from "../catalog/catalog.ts";
import type { QueueKey } from "../state/formats.ts";
import { type EditedRun, edit, findRun, type Reading, type Run, type Transition } from "../state/run.ts";
import { workRow } from "../state/work.ts";
import { atOnce, queuePrefixes } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";

export type Admission = "running" | "queued" | "rejected";

function talliesOf(pipeline: string, hash: string | undefined) {
  return hash === undefined
    ? { active: tallyIds.active(pipeline), queued: tallyIds.queued(pipeline) }
    : { active: tallyIds.activeWithKey(pipeline, hash), queued: tallyIds.queuedWithKey(pipeline, hash) };
}

/** The id of the work that gives a pipeline's runs the key that has just been published. */
export const rekeyId = (pipeline: string): string => `rekey ${pipeline}`;

/** Until that is done the counts are not true, so nothing is let in. Only then is its lock needed. */
function isBeingRekeyed(read: Reading, pipeline: string): boolean {
  const id = rekeyId(pipeline);
  const work = read.table("work");
  return read.workBegun.has(id) || (work.get(id, null) !== undefined && work.confirm(id, id) !== undefined);
}

function wantCounts(read: Reading, pipeline: string, hash: string | undefined): void {
  const { active, queued } = talliesOf(pipeline, hash);
  for (const tally of [active, queued]) read.table("tallies").want(tally, active);
  read.table("work").want(rekeyId(pipeline), null);
}

function readCounts(read: Reading, pipeline: string, hash: string | undefined) {
  wantCounts(read, pipeline, hash);
  const { active, queued } = talliesOf(pipeline, hash);
  return { active: read.tally(active, active), queued: read.tally(queued, active) };
}

/** With no `key` given, it asks only for what does not depend on one. */
export function wantAdmission(read: Reading, { id, settings: { concurrency } }: PipelineEntry, key?: QueueKey): void {
  if (concurrency && (key || concurrency.key === undefined)) wantCounts(read, id, key?.hash);
}

/** A run that is `leaving` is taken to have given up its place. */
export function admissionFor(
  read: Reading,
  { id, settings }: PipelineEntry,
  key: QueueKey | undefined,
  leaving?: Run,
): Admission {
  if (!settings.concurrency) return "running";
  const { limit, queue = Number.POSITIVE_INFINITY } = settings.concurrency;
  const { active, queued } = readCounts(read, id, key?.hash);
  const freed = leaving && (!key || key.hash === leaving.body.queueKey?.hash) ? 1 : 0;
  if (active + queued - freed >= limit + queue) return "rejected";
  return active < limit && queued === 0 && !isBeingRekeyed(read, id) ? "running" : "queued";
}

const isLimited = ({ isTest, write, row }: EditedRun) =>
  !isTest && write.catalog.pipelines.get(row.pipeline)?.settings.concurrency !== undefined;

/** Counts a run as queued or as active, by its status, or with -1 no longer. */
function countIn(run: EditedRun, amount: 1 | -1): void {
  const { id, row, body, write } = run;
  const hash = body.queueKey?.hash;
  const side = row.status === "queued" ? "queued" : "active";
  run.count(talliesOf(row.pipeline, undefined)[side], amount);
  if (hash !== undefined) run.count(talliesOf(row.pipeline, hash)[side], amount);
  if (side === "active" && amount === 1) body.holdsPlace = isLimited(run) || undefined;
  if (side === "active" && !body.holdsPlace) return;
  const place = queuePrefixes[side](row.pipeline, hash) + id;
  if (amount === 1) write.table("queue").insert({ id: place, owner: id });
  else write.table("queue").remove(place);
  if (amount === -1) body.holdsPlace = undefined;
}

/** Counts a new or retried run among the live ones, and lets it move or has it queue. */
export function enter(run: EditedRun, status: "running" | "queued", key: QueueKey | undefined): void {
  const { pipeline, version } = run.row;
  run.count(tallyIds.live(pipeline, version), 1);
  run.row.status = status;
  run.body.queueKey = key;
  countIn(run, 1);
  if (status === "running") run.wake();
}

/** Gives up the place of a run that ends. */
export function exit(run: EditedRun): void {
  const { pipeline, version, status } = run.row;
  const hash = run.body.queueKey?.hash;
  run.count(tallyIds.live(pipeline, version), -1);
  countIn(run, -1);
  if (hash !== undefined || (status !== "queued" && isLimited(run))) run.write.later({ kind: "admit", pipeline, hash });
}

/** Moves a live run to the queue of another key, where it keeps its order by age. */
export function changeKey(run: EditedRun, key: QueueKey | undefined): void {
  const { pipeline } = run.row;
  const hashes = [run.body.queueKey?.hash, key?.hash];
  countIn(run, -1);
  run.body.queueKey = key;
  countIn(run, 1);
  // For the locks on their tallies.
  for (const hash of hashes) if (hash !== undefined) run.write.later({ kind: "admit", pipeline, hash });
}

/** A parent that is closing its children slice by slice may be about to cancel this one, which then must not have begun. */
function mayBeUnwanted(read: Reading, { row, state }: Run): boolean {
  const parent = state.chain.depth && row.parentRunId ? findRun(read, row.parentRunId) : undefined;
  const { ending, chores = [] } = parent?.live ? parent.state : {};
  return (ending && ending.status !== "failed") || chores.some((chore) => chore.do === "close-iterations");
}

/** Gives a queue's free places to the runs that have queued longest. */
export const admit =
  (pipeline: string, hash: string | undefined): Transition =>
  (read) => {
    const tallies = talliesOf(pipeline, hash);
    const { limit = Number.POSITIVE_INFINITY, key } = read.catalog.pipelines.get(pipeline)?.settings.concurrency ?? {};
    // The pipeline's one queue has been given up for those of its keys.
    if (key !== undefined && hash === undefined) return undefined;
    const range = { prefix: queuePrefixes.queued(pipeline, hash), lock: tallies.active };
    const reminder = `admit ${pipeline}${hash === undefined ? "" : ` ${hash}`}`;
    read.table("queue").wantRange(range, 1);
    const counts = readCounts(read, pipeline, hash);
    const free = isBeingRekeyed(read, pipeline) || counts.queued === 0 ? 0 : limit - counts.active;
    const places = free > 0 ? read.table("queue").list(range, Math.min(free, read.slice.rows)) : [];
    const runs = read.loader.map(places, ({ owner }) => findRun(read, owner));
    const held = read.loader.map(runs, (run) => !!run && !!mayBeUnwanted(read, run)).indexOf(true);
    const taken = held < 0 ? places : places.slice(0, held);
    const queued = runs.slice(0, taken.length).filter((run): run is Run => run?.row.status === "queued");
    const goesOn = places.length === read.slice.rows || queued.length < places.length;
    const needsReminder = goesOn && !read.table("work").get(reminder, reminder);
    return (write) => {
      if (hash !== undefined) for (const tally of Object.values(tallies)) write.dropAtZero(tally);
      for (const { id } of taken) write.table("queue").remove(id);
      for (const run of queued.map((one) => edit(write, one))) {
        countIn(run, -1);
        run.row.status = "running";
        countIn(run, 1);
        run.wake();
      }
      if (needsReminder)
        write.table("work").insert(workRow(reminder, atOnce(write.now), { kind: "admit", pipeline, hash }));
    };
  };
