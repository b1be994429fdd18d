/*
 * Follows one run's journal, entry by entry, and asks at each what the draft's node would have done. The journal gives
 * the order of the steps, so branches, races and handlers interleave just as they did. Whatever came from outside is
 * taken from it, provided that the draft asks for the same. It throws a `Parting` where that ends.
 */

import {
  asObject,
  type Declarations,
  Fault,
  isSameJson,
  type JournalEntry,
  type Json,
  type JsonObject,
  type Run,
} from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
import { decideOn, Evaluator } from "./decide.ts";
import { Frame, Memory } from "./memory.ts";
import type { Pair, Pairing } from "./pairing.ts";
import { turnsAt, unknownAt } from "./verdict.ts";
import { type Exit, exitBy, exitIn, isArrival, isDecision, timeOf, type Visit } from "./visit.ts";
import { awaitsTheSame, checkDeadline, exitOfWait } from "./waits.ts";
import { checkHandlers, checkTimeLimits, checkTrigger } from "./whole-run.ts";
import { compareWires, type Place } from "./wires.ts";

export class Follower implements Place {
  readonly memory: Memory;
  readonly evaluator: Evaluator;
  /** Of the version that the run was on at the entry that is followed. */
  pairing: Pairing;
  index = 0;
  /** The draft ends the run, or answers its caller, with something else. */
  otherOutput = false;
  /** By park: the visits that are under way, the entries that tell what came, and the step that ended it. */
  private readonly visits = new Map<number, Visit>();
  private readonly heard = new Map<number | undefined, JournalEntry[]>();
  private readonly steps = new Map<number | undefined, JournalEntry>();
  private readonly open = new Map<Frame, Set<Visit>>();
  /** The frame of the Undo branch that is under way. */
  private top: Frame | undefined;
  private readonly lastRetry: number;

  constructor(
    private readonly pairingAt: (seq: number) => Pairing,
    private readonly run: Run,
    readonly journal: readonly JournalEntry[],
    private readonly server: { models: Declarations["models"]; env?: JsonObject; calendars?: Calendars },
  ) {
    this.pairing = pairingAt(1);
    this.memory = new Memory(run);
    this.evaluator = new Evaluator(this.memory, () => this.pairing, server.env ?? {}, server.calendars);
    for (const entry of journal) if (entry.kind === "step" && entry.park) this.steps.set(entry.park, entry);
    this.lastRetry = journal.findLast(({ kind }) => kind === "retried")?.seq ?? 0;
  }

  follow(entry: JournalEntry): void {
    const { kind, park, input, status } = entry;
    const { shiftedBy } = this.memory;
    checkTimeLimits(this.pairing, this.run, entry, this.server.calendars);
    const isTimed = isArrival(entry) || kind === "timeout" || kind === "closed";
    if (shiftedBy !== undefined && (isTimed || status === "cancelled" || status === "timed-out"))
      throw unknownAt(
        shiftedBy,
        "It now takes another time, so what happened later might have come too early or too late.",
      );

    if (kind === "step") this.step(entry);
    else if ((kind === "wait" || kind === "call") && input) this.parked(entry);
    else if (kind === "undo") this.undo(entry);
    else if (kind === "moved") this.moved(entry);
    else if (kind === "vars" || kind === "given") this.setByHand(entry);
    else if (kind === "closed") this.closed(entry);
    else if (kind === "ended" && entry.seq > this.lastRetry)
      for (const [number, visit] of this.visits) checkDeadline(this.memory, visit, this.heard.get(number) ?? [], entry);
    else if (park !== undefined) this.heard.get(park)?.push(entry) ?? this.heard.set(park, [entry]);
    if (kind === "event") checkHandlers(this.pairing, entry);
  }

  /** A failure that an operator put right is no part of the way that the run took in the end. */
  private wasPutRight(pair: Pair, step: JournalEntry | undefined): boolean {
    const isWired = pair.old.targets.has("error") || pair.draft.targets.has("error");
    return step?.pin === "error" && step.seq < this.lastRetry && !isWired;
  }

  private parked(entry: JournalEntry): void {
    const pair = this.pairing.of(entry.node ?? "");
    const park = entry.park as number;
    if (!pair || this.visits.has(park) || this.wasPutRight(pair, this.steps.get(park))) return;
    const frame = this.frameOf(entry);
    // A node that goes from one park to the next keeps the input that it began with.
    const previous = this.journal[this.index - 1];
    const earlier = previous?.kind === "result" ? this.visits.get(previous.park as number) : undefined;
    const visit = earlier ?? this.beginPark(pair, frame, entry);
    if (earlier) this.visits.delete(earlier.park as number);
    Object.assign(visit, { park, parkedAgain: earlier !== undefined });
    this.visits.set(park, visit);
    this.checkRequest(visit);
    this.checkNewUndo(pair);
    if (entry.kind !== "wait") return;
    this.open.get(frame)?.add(visit) ?? this.open.set(frame, new Set([visit]));
    const url = this.steps.get(park)?.output?.url;
    if (url) frame.outputs.set(pair.draft.id, { ...frame.outputs.get(pair.draft.id), url });
    compareWires(this, pair, frame, "waiting", "waiting");
    const { iterationPin: pin } = pair.old.definition;
    // The journal does not have what a wait gives to its iterations.
    if (pin && isDecision(visit.before.decision, "park"))
      compareWires(this, pair, new Frame(frame, pair.draft.id, true), pin, pin);
  }

  /** A move can mend what an open wait waits for. What came was then for the wait as it ended. */
  private beginPark(pair: Pair, frame: Frame, entry: JournalEntry): Visit {
    const end = this.steps.get(entry.park);
    const mended = end && !isSameJson(end.input, entry.input) && this.pairingAt(end.seq).ofDraft(pair.draft.id);
    return this.begin(mended || pair, frame, mended ? end.input : entry.input, timeOf(entry));
  }

  private undo({ node, iteration, output = {} }: JournalEntry): void {
    const pair = this.pairing.of(node ?? "");
    if (!pair) return;
    // The branch reads what the run had when the node ran, which for an iteration is no longer at hand.
    this.top = new Frame(this.memory.root, undefined, iteration !== undefined);
    this.memory.setOutputs(this.top, pair.draft.id, this.pairing.renamed(pair.old.id, output), false);
    compareWires(this, pair, this.top, "undo", "undo");
  }

  /** Whether a call took effect is not in the journal, so an Undo branch that is new may or may not run. */
  private checkNewUndo({ old, draft }: Pair): void {
    if (this.run.status !== "completed" && draft.targets.has("undo") && !old.targets.has("undo"))
      throw unknownAt(draft.id, "Its Undo branch is new, and the run did not complete.");
  }

  private moved({ seq }: JournalEntry): void {
    this.pairing = this.pairingAt(seq);
    for (const visit of this.visits.values()) {
      const pair = this.pairing.ofDraft(visit.pair.draft.id);
      if (!pair) throw unknownAt(visit.pair.draft.id, "The run was moved from here to a node that the draft lacks.");
      visit.pair = pair;
    }
  }

  private setByHand({ node, output = {} }: JournalEntry): void {
    const values = this.pairing.renamed(node ?? "vars", output);
    const name = node === null ? undefined : this.pairing.of(node)?.draft.id;
    if (node === null) this.memory.setVars(values, values);
    if (name !== undefined) this.memory.setOutputs(this.memory.root, name, values, false);
  }

  private begin(pair: Pair, frame: Frame, input: Visit["input"], since: number): Visit {
    const context = this.evaluator.contextAt(since);
    const before = decideOn(pair.old, input, context);
    const given = this.evaluator.inputOf(pair, input, this.memory.at(frame, since));
    const after = given === input ? before : decideOn(pair.draft, given, context);
    // What reads a secret is evaluated only as the call is made, so the journal has it as it is written.
    const hidesChange = pair.draft.withheld?.config.roots.some((root) => this.memory.differsAt([[root]])) ?? false;
    const isRedirected = pair.old.definition.sends !== pair.draft.definition.sends;
    const isEdited = hidesChange || isRedirected || !isSameJson(before.config, after.config);
    return { pair, frame, since, input, before, after, isEdited, iterations: new Map() };
  }

  /** For a node that needs something from outside: the journal has that only if the draft asks for the same. */
  private checkRequest({ pair: { draft }, before: was, after: is, isEdited }: Visit): void {
    const [before, after] = [was.decision, is.decision];
    if (!isEdited) return;
    if (after instanceof Fault) throw turnsAt(draft.id, `It now fails: ${after.message}`);
    if (before instanceof Fault) throw turnsAt(draft.id, "It no longer fails as it did.");
    if (isDecision(before, "loop") && isDecision(after, "loop")) {
      const [had, has] = [was, is].map(({ config }) => (config?.items as Json[] | undefined)?.length);
      if (had !== has) throw turnsAt(draft.id, `It now has ${has} items. The run had ${had}.`);
      if (before.concurrency !== after.concurrency && this.dependsOnOrder(draft.id))
        throw unknownAt(draft.id, "Another number of items run at a time, so its steps would come in another order.");
    } else if (isDecision(before, "park") && isDecision(after, "park")) {
      if (!awaitsTheSame(before, after)) throw unknownAt(draft.id, "It now waits for something else than the run did.");
    } else throw unknownAt(draft.id, "It now sends another request, whose result the run never got.");
  }

  private dependsOnOrder(loop: string): boolean {
    const { draft } = this.pairing;
    const body = [...draft.graph.bodyOf(loop).nodes].map((id) => draft.node(id).definition);
    return body.some(({ variablesField, waitsFor }) => variablesField ?? waitsFor);
  }

  private closed(entry: JournalEntry): void {
    const visit = this.leave(entry);
    if (visit) checkDeadline(this.memory, visit, this.heard.get(entry.park) ?? [], entry);
  }

  private leave({ park }: JournalEntry): Visit | undefined {
    const visit = this.visits.get(park as number);
    this.visits.delete(park as number);
    if (visit) this.open.get(visit.frame)?.delete(visit);
    return visit;
  }

  private step(entry: JournalEntry): void {
    const id = entry.node as string;
    const pair = this.pairing.of(id);
    const frame = this.frameOf(entry);
    if (!pair) this.droppedStep(id, entry);
    if (!pair || this.wasPutRight(pair, entry)) return;
    const recorded = exitIn(entry);
    let exit = recorded;
    if (pair.old.definition.trigger) checkTrigger(this.pairing, pair, entry, this.server.models);
    // A step that someone skipped has what they gave.
    else if (entry.by) this.leave(entry);
    else {
      const visit = this.leave(entry) ?? this.begin(pair, frame, entry.input, Date.parse(entry.startedAt ?? entry.at));
      exit = this.exitOf(visit, entry, recorded);
      const vars = recorded.pin === "error" ? undefined : exitBy(pair.old, visit.before.decision)?.vars;
      const varsBefore = vars && this.pairing.renamed("vars", vars);
      this.memory.setVars(visit.isEdited ? exit.vars : varsBefore, varsBefore);
    }
    const outputs = this.pairing.renamed(id, exit.outputs);
    this.memory.setOutputs(frame, pair.draft.id, outputs, !isSameJson(exit.outputs, recorded.outputs));
    this.compareExits(pair, frame, recorded, exit);
    // Again, since an iteration's result sees the variables that its last step has set.
    this.frameOf(entry);
  }

  /** The step that led here has made sure that this node only worked with data. */
  private droppedStep(id: string, entry: JournalEntry): void {
    const node = this.pairing.old.node(id);
    if (node.definition.trigger) throw turnsAt(id, "The draft no longer has this trigger.");
    const vars = exitBy(node, decideOn(node, entry.input, { now: timeOf(entry) }).decision)?.vars;
    this.memory.setVars(undefined, vars && this.pairing.renamed("vars", vars));
  }

  private exitOf(visit: Visit, step: JournalEntry, recorded: Exit): Exit {
    const { pair, before, after, isEdited } = visit;
    const own = exitBy(pair.draft, after.decision);
    if (own) {
      if (!isEdited && (recorded.pin === "error" || own.pin === "error")) return recorded;
      const isReply = isDecision(after.decision, "finish") || pair.draft.definition.does === "respond";
      this.otherOutput ||= isReply && !isSameJson(before.decision, after.decision);
      return own;
    }
    this.checkRequest(visit);
    if (isDecision(after.decision, "loop")) return this.exitOfLoop(visit, step, recorded);
    const heard = this.heard.get(step.park) ?? [];
    this.heard.delete(step.park);
    checkDeadline(this.memory, visit, heard, step);
    return exitOfWait(visit, heard, step);
  }

  private exitOfLoop(visit: Visit, step: JournalEntry, recorded: Exit): Exit {
    const { pair, frame, after } = visit;
    if (recorded.pin === "error") {
      if (pair.untouched && !this.memory.differsAt(pair.draft.deferredPaths)) return recorded;
      throw unknownAt(pair.draft.id, "Its result failed in the run, so the items after that one never ran.");
    }
    const had = recorded.outputs.results as Json[] | undefined;
    const looped = ((after.config?.items ?? []) as Json[]).map((_, index) => {
      const result = this.evaluator.resultOf(pair, this.iterationOf(visit, index, step), had?.[index]);
      if (result instanceof Fault) throw turnsAt(pair.draft.id, `It now fails: ${result.message}`);
      return result;
    });
    for (const moment of visit.iterations.values()) {
      for (const [name, outputs] of moment.frame.outputs) frame.outputs.set(name, outputs);
      this.open.delete(moment.frame);
    }
    const decision = pair.draft.definition.resume?.(
      after.config ?? {},
      { from: "loop", looped },
      { now: timeOf(step) },
    );
    return (decision && exitBy(pair.draft, decision)) ?? recorded;
  }

  private compareExits(pair: Pair, frame: Frame, recorded: Exit, exit: Exit): void {
    const { id } = pair.draft;
    const failed = recorded.pin === "error" && !pair.old.targets.has("error");
    const fails = exit.pin === "error" && !pair.draft.targets.has("error");
    if (fails && !failed) throw turnsAt(id, `It now fails the run: ${asObject(exit.outputs.error).message}`);
    if (failed && !fails) throw turnsAt(id, "It no longer fails the run.");
    if (recorded.pin !== undefined && exit.pin !== undefined) compareWires(this, pair, frame, recorded.pin, exit.pin);
  }

  /** The frame of an entry. It also notes the entry as the latest of each iteration around it. */
  private frameOf(entry: JournalEntry): Frame {
    const node = this.pairing.of(entry.node ?? "")?.draft.id ?? "";
    let frame = this.top ?? this.memory.root;
    for (const index of entry.iteration ?? []) {
      const open = [...(this.open.get(frame) ?? [])];
      const loops = open.filter(({ before }) => isDecision(before.decision, "loop"));
      const around = loops.filter(({ pair }) => this.pairing.draft.graph.bodyOf(pair.draft.id).nodes.has(node));
      const visit = around.at(-1) ?? (node === "" ? loops.at(-1) : undefined);
      if (!visit) return new Frame(frame, undefined, true);
      frame = this.iterationOf(visit, index, entry, around.length > 1).frame;
      visit.iterations.delete(index);
      visit.iterations.set(index, this.memory.at(frame, timeOf(entry)));
    }
    return frame;
  }

  /** No entry tells that an iteration begins, so it does when it is first needed. */
  private iterationOf(visit: Visit, index: number, entry: JournalEntry, isGuessed = false) {
    const known = visit.iterations.get(index);
    if (known) return known;
    const { pair, before, after } = visit;
    const frame = new Frame(visit.frame, pair.draft.id, isGuessed);
    const [had, item = null] = [before, after].map(({ config }) => (config?.items as Json[] | undefined)?.[index]);
    this.memory.setOutputs(frame, pair.draft.id, { item, index }, !isSameJson(had, item));
    const { iterationPin: pin = "" } = pair.old.definition;
    compareWires(this, pair, frame, pin, pin);
    const moment = this.memory.at(frame, timeOf(entry));
    visit.iterations.set(index, moment);
    return moment;
  }
}
