/*
 * The rest of a move to another version, once the run has switched to it: its frames get what the new version reads,
 * and their waits are changed. It is a chore that goes before all others, and which a failed or queued run does too.
 */
import { type JsonObject, setField } from "@signalbox/model";
import { checkedConfig, type Subscription, type ToolCall, type Wait } from "@signalbox/nodes";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { addPage, addPagesOf, openWaits } from "../signals/opening.ts";
import { parsed } from "../state/damage.ts";
import type {
  Chore,
  DatedValues,
  EffectMove,
  FrameMove,
  PageToOpen,
  PartMove,
  WaitMove,
  WaitPark,
} from "../state/formats.ts";
import { gather, gatheredPrefix, nothingGathered, readGathered } from "../state/gathered.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frame,
  type Frozen,
  findFrame,
  type Reading,
  type Run,
} from "../state/run.ts";
import { mergePacked } from "../state/values.ts";
import { sortable } from "../storage/keys.ts";
import { isOpenWait, type Parked, parkAt, parksIn, partId, partsPrefix } from "../waits/parks.ts";
import { recount, subscriptionsOf } from "../waits/rows.ts";
import { matchItems } from "./rework.ts";
import { contextOf } from "./step.ts";

/** Its waits have no rows, but stand in pages or are still to come. */
export const standsAside = ({ row, state }: Run): boolean =>
  row.status === "failed" ||
  row.status === "queued" ||
  !!state.chores?.some((chore) => chore.do === "open" && chore.retried);

export const HOLD_MILLISECONDS = 10_000;

/** A hold that lasts longer than any is made for was timed by a clock that has since been set back. */
export const hasLapsed = (read: Reading, { until }: { until: number }): boolean =>
  until <= read.now || until > read.timeOfLastLock + HOLD_MILLISECONDS;

/** Lets a run go on that was held for a move. */
export function release(run: EditedRun): void {
  if (!run.state.hold) return;
  run.state.hold = undefined;
  if (run.live) run.wake();
}

/** What an open wait's node asks for with this config, as of when it opened. It can throw a `Fault`. */
export function waitAskedFor(
  read: Reading,
  { definition }: CompiledNode,
  park: Frozen<WaitPark>,
  input: JsonObject,
): Wait {
  const [config, context] = [checkedConfig(definition, input), { now: park.since, calendars: read.catalog.calendars }];
  if (!park.started) return definition.run?.(config, context) as Wait;
  const memo = park.memo && read.values.unpack(park.memo);
  return definition.resume?.(config, { from: "retry", started: [...park.started], memo }, context) as Wait;
}

/** When people's time to approve a tool call is up with this config. Nothing, if it would not ask them. */
export function deadlineOfApproval(
  read: Reading,
  { run, frame, park }: Parked<WaitPark>,
  input: JsonObject,
): number | null | undefined {
  const { definition, withheld } = run.version.node(park.node);
  const context = contextOf(read, run, park.since);
  const call = read.values.unpack(frame.loop?.toolCall ?? [{}]) as ToolCall;
  const asked = definition.callTool?.(withheld ? input : checkedConfig(definition, input), call, undefined, context);
  return asked?.do === "park" ? asked.deadline : undefined;
}

/** For each new subscription, the index of the old one whose arrival it keeps: the same, or the only one for its signal. */
function heirs(before: Subscription[], now: Subscription[]): number[] {
  const soleBySignal = (all: Subscription[]) => {
    const found = new Map<string, number>();
    for (const [index, one] of all.entries())
      if ("signal" in one) found.set(one.signal, found.has(one.signal) ? -1 : index);
    return found;
  };
  const [was, is] = [soleBySignal(before), soleBySignal(now)];
  return matchItems(before, now).map((match, index) => {
    const one = now[index] as Subscription;
    return match < 0 && "signal" in one && is.get(one.signal) === index ? (was.get(one.signal) ?? -1) : match;
  });
}

/** What the chores and the waits' opening that follow from one slice of frames are. */
interface Sequel {
  chores: Chore[];
  waits: PageToOpen["waits"];
}

function resubscribe(read: Reading, wait: Parked<WaitPark>, input: JsonObject) {
  const { run, frame, number, park } = wait;
  const node = run.version.node(park.node);
  const asked = waitAskedFor(read, node, park, input);
  const now = subscriptionsOf(run, asked);
  const arrivals = readGathered(read, run, number, park.arrivals);
  const before =
    arrivals.length > 0 ? subscriptionsOf(run, waitAskedFor(read, node, park, read.values.unpack(park.input))) : [];
  const kept = heirs(before, now).map((index) => arrivals[index]);
  const left = [...now.entries()].filter(([index]) => !kept[index]);
  const prefix = partsPrefix(run, number);
  const isAside = standsAside(run);
  const isWide = asked.rule === "all" && Math.max(park.size, now.length) > read.slice.rows;
  const rows = isAside || isWide ? [] : read.table("waits").list({ prefix, lock: run.id });

  return (edited: EditedRun, sequel: Sequel) => {
    const { write } = edited;
    const own = park as WaitPark;
    for (let page = 0; page < own.arrivals.sealed; page++)
      write.table("pages").remove(gatheredPrefix(run, number) + sortable(page));
    own.arrivals = nothingGathered();
    for (const [index, arrival] of kept.entries()) if (arrival) gather(edited, number, own.arrivals, index, arrival);
    own.size = now.length;
    own.needs = asked.rule === "all" ? left.length : 1;
    own.forSignals = now.some((one) => "signal" in one) || undefined;
    own.edition = (own.edition ?? 0) + 1;
    for (const { id } of rows) write.table("waits").remove(id);
    if (!isAside) recount(edited, wait);
    const whole = { frame: frame.id, park: number, edition: own.edition, subscriptions: left };
    if (isWide) addPagesOf(edited, whole);
    else if (isAside) addPage(edited, { waits: [whole], calls: [] });
    else sequel.waits.push(whole);
    // Opening takes all the pages that there are, so every wait's old rows must be gone by then.
    if (!isAside && isWide)
      sequel.chores = [{ do: "remove", table: "waits", prefix }, ...sequel.chores, { do: "open" }];
  };
}

function moveWait(read: Reading, wait: Parked<WaitPark>, { input, deadline, resubscribes, link }: Frozen<WaitMove>) {
  const { run, frame, number } = wait;
  const change = input && resubscribes ? resubscribe(read, wait, input) : undefined;
  return (edited: EditedRun, sequel: Sequel) => {
    const park = wait.park as WaitPark;
    if (input) park.input = edited.pack(input);
    if (deadline !== undefined) park.deadline = deadline;
    if (link) {
      const { outputs } = edited.own(frame);
      park.url = edited.write.linkTo(partId(run, number, 0));
      setField(outputs, park.node, mergePacked(outputs[park.node] ?? [{}], [{ url: park.url }]));
    }
    if (change) change(edited, sequel);
    else if (!standsAside(run)) sequel.chores.push({ do: "set-deadline", frame: frame.id, park: number });
  };
}

function moveFrame(read: Reading, run: Run, frame: Frame, { outputs, before, waits }: Frozen<FrameMove>) {
  const changes = waits.flatMap((move) => {
    const wait = parkAt(run, frame, move.park, "wait");
    return wait && isOpenWait(wait.park) ? moveWait(read, wait, move) : [];
  });
  return (edited: EditedRun, sequel: Sequel) => {
    const own = edited.own(frame);
    for (const [node, value] of outputs) setField(own.outputs, node, edited.repack(value));
    for (const [number, node, value] of before) {
      const loop = own.parks[number];
      if (loop?.kind === "loop") loop.before = { ...loop.before, [node]: edited.repack(value) };
    }
    edited.holdRunsIn(Object.values(own.outputs).map(([fields]) => fields));
    for (const change of changes) change(edited, sequel);
    // Under the new wiring, nothing may be able to reach a Join any more.
    if (own.busy === 0 && parksIn(run, frame).some(({ park }) => park.kind === "join"))
      edited.enqueue(frame, { at: "rest" });
  };
}

function moveEffect(read: Reading, run: Run, { row: id, added }: Frozen<EffectMove>) {
  const row = read.table("pages").get(id, run.id);
  const body = JSON.stringify([...(row ? parsed<DatedValues[]>(row) : []), ...added]);
  return (edited: EditedRun) => {
    edited.write.table("pages")[row ? "update" : "insert"]({ id, body });
    edited.state.hasUndoRows = true;
  };
}

/** Moves the frames and effects that the chore holds or, if it holds none, those of the next page. */
export function moveFrames(read: Reading, run: Run, chore: Frozen<Extract<Chore, { do: "move" }>>): Change {
  const [page, more] = chore.frames ? [] : read.table("pages").list({ prefix: `${chore.upload}-`, lock: run.id }, 2);
  const moves = chore.frames ?? (page ? parsed<PartMove[]>(page) : []);
  const changes = read.loader.map(moves, (move) => {
    if ("row" in move) return moveEffect(read, run, move);
    const frame = findFrame(read, run, move.frame);
    return frame && moveFrame(read, run, frame, move);
  });
  return (write) => {
    const edited = edit(write, run);
    const sequel: Sequel = { chores: [], waits: [] };
    if (page) write.table("pages").remove(page.id);
    for (const change of changes) change?.(edited, sequel);
    if (more) edited.goOnLater({ do: "move", upload: chore.upload });
    edited.state.chores = [...sequel.chores, ...(edited.state.chores ?? [])];
    return openWaits(run, sequel.waits);
  };
}
