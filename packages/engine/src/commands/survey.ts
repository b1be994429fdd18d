/*
 * Finds out whether a run can move to another version, and what that would change, without changing anything. It works
 * on copies, a slice of the journal or of the iterations at a time. A slice can be tried again.
 */

import { asObject, Fault, type Json, type JsonObject, ownField, type RunMove, setField } from "@signalbox/model";
import type { WaitChange } from "@signalbox/model/api";
import { endOf } from "@signalbox/model/calendar";
import type { Crossing, NewRead, Position } from "../catalog/crossing.ts";
import { isSessionTrigger } from "../signals/saved.ts";
import { parsed } from "../state/damage.ts";
import { addedValuesId, effectId, effectsPrefix, UNDO } from "../state/effects.ts";
import type {
  Branch,
  Effect,
  FrameMove,
  LoopPark,
  Packed,
  PartMove,
  RunBody,
  RunState,
  StoredFrame,
  WaitMove,
  WaitPark,
} from "../state/formats.ts";
import { branchesOf, movedFrame } from "../state/node-names.ts";
import { isSame } from "../state/patch.ts";
import { isRound } from "../state/rounds.ts";
import {
  type EditedFrame,
  EditedRun,
  type Frame,
  type Frozen,
  findFrame,
  findRun,
  framesAround,
  loadFrame,
  type Reading,
  type Run,
} from "../state/run.ts";
import { mergePacked } from "../state/values.ts";
import { deadlineOfApproval, waitAskedFor } from "../steps/moving.ts";
import { reworkedInput } from "../steps/rework.ts";
import { storedValue } from "../steps/scope.ts";
import { checkLimits } from "../steps/step.ts";
import { sliceOfEffects } from "../steps/undo.ts";
import { nodesOfFailed } from "../steps/undo-failures.ts";
import { isOpenWait, type Parked, parksIn } from "../waits/parks.ts";
import { subscriptionsOf } from "../waits/rows.ts";
import { Recollection } from "./recollection.ts";
import { valuesToAdd } from "./values-to-undo.ts";

/** What a move does to one run. */
export interface MoveEffects {
  /** The nodes that it stands at, by their old names, each with its new name if it has one. */
  standsAt: Map<string, string | undefined>;
  /** By the new name of their node, how its open waits change. */
  waits: Map<string, Set<WaitChange>>;
  timesOut: boolean;
}

const nodeGone = (node: string, cause: string) =>
  new Fault("node-gone", `It stands at "${node}", ${cause}.`, 422, { node });

export class Survey implements MoveEffects {
  readonly standsAt = new Map<string, string | undefined>();
  readonly waits = new Map<string, Set<WaitChange>>();
  timesOut = false;
  readonly move: RunMove;
  /** The run as it would be, apart from its frames. */
  readonly moved: EditedRun;
  /** By the id of a frame or an effect, what is to be done to those that need anything. */
  readonly partMoves = new Map<string | undefined, PartMove>();
  /** The outputs that were supplied for the move and that this run needs. */
  readonly given = new Map<string, JsonObject>();
  private readonly recollection: Recollection;
  /** The copies of the frames that have iterations. */
  private readonly outerFrames = new Map<string | undefined, EditedFrame>();
  private readonly nodesInLine = new Map<string | undefined, Set<string>>();
  private lastFrame: string | undefined;
  private lastEffect: string | undefined;
  private lastCompleted: string | undefined;

  constructor(
    read: Reading,
    run: Run,
    private readonly crossing: Crossing,
    private readonly supplied: Record<string, JsonObject>,
  ) {
    const { row, body, state } = run;
    this.move = { seq: state.seq, from: row.version, nodes: crossing.names };
    const renamed = (vars: Packed): Packed =>
      crossing.renameFields ? [crossing.renameFields("vars", read.values.unpack(vars))] : vars;
    const edits = state.edits?.map((one) => ({ ...one, before: renamed(one.before) }));
    const movedBody = { ...body, moves: [...(body.moves ?? []), this.move] } as RunBody;
    this.moved = new EditedRun(
      read.now,
      row,
      movedBody,
      { ...state, vars: state.vars && renamed(state.vars), edits } as RunState,
      crossing.to,
    );
    this.recollection = new Recollection(
      this.moved,
      crossing.newlyKept,
      new Set([...crossing.newReadsToUndo.values()].flat().flatMap(({ node, variable }) => (variable ? [] : node))),
    );
    for (const branch of branchesOf<Frozen<Branch>>(state)) {
      if (branch.at === "node")
        this.nodesInLine.set(branch.frame, (this.nodesInLine.get(branch.frame) ?? new Set()).add(branch.node));
    }
    for (const node of [
      ...(this.nodesInLine.get(undefined) ?? []),
      ...Object.values(run.root.parks).map((park) => park.node),
    ])
      this.standsAt.set(node, crossing.counterpartOf(node)?.id);
  }

  /** Goes on for a slice, and says whether it has seen all. It throws the `Fault` for which the run is refused. */
  goOn(read: Reading, run: Run): boolean {
    if (!this.recollection.done) this.recollection.readOn(read);
    if (!this.recollection.done) return false;
    if (!this.outerFrames.has(undefined)) {
      this.checkHandlers(run);
      if (!this.checkEffects(read, run) || !this.completeEffects(read, run)) return false;
      this.reworkLimits(read);
      this.copyOf(read, run, run.root);
    }
    if (!run.state.undoing && !Object.values(run.root.parks).some(({ kind }) => kind === "loop")) return true;
    const rows = read
      .table("frames")
      .list({ prefix: `${run.id}-`, after: this.lastFrame, lock: run.id }, read.slice.rows);
    for (const frame of read.loader.map(rows, ({ id }) => findFrame(read, run, id)))
      if (frame) this.copyOf(read, run, frame);
    // The iterations of Undo branches that have failed are only renamed.
    for (const { id } of run.state.undoing ? rows : [])
      this.requireNodes(Object.values(loadFrame(read, run, id)?.parks ?? {}).map(({ node }) => node));
    this.lastFrame = rows.at(-1)?.id ?? this.lastFrame;
    return rows.length < read.slice.rows;
  }

  /** What a run has done at a node that is gone could never be undone. It says whether it has seen all. */
  private checkEffects(read: Reading, run: Run): boolean {
    if (!run.state.hasUndoRows) return true;
    const { undoing } = run.state;
    const isGone = (id: string) => !this.crossing.counterpartOf(id);
    const gone = [...run.version.nodes.values()]
      .filter(({ id, targets }) => targets.has(UNDO) && isGone(id))
      .map(({ id }) => id);
    if (gone.length === 0 && !undoing) return true;
    const { effects, last } = sliceOfEffects(read, run, read.slice.rows, this.lastEffect, undoing ? undefined : gone);
    // A failed Undo branch goes on from the steps at which it stands.
    for (const effect of effects)
      if (effect.parks || this.crossing.counterpartOf(effect.node)?.targets.has(UNDO))
        this.requireNodes(nodesOfFailed(effect));
    const node = effects.find((effect) => gone.includes(effect.node))?.node;
    if (node === undefined) {
      this.lastEffect = last ?? this.lastEffect;
      return last === undefined;
    }
    throw new Fault("node-gone", `It may have to undo "${node}", which the new version does not have.`, 422, { node });
  }

  private requireNodes(names: string[]): void {
    const lost = names.find((name) => !this.crossing.counterpartOf(name));
    if (lost !== undefined) throw nodeGone(lost, "which the new version does not have");
  }

  /** Gives a slice of the effects what their Undo branches newly read. It says whether it has seen all. */
  private completeEffects(read: Reading, run: Run): boolean {
    if (!run.state.hasUndoRows || this.crossing.newReadsToUndo.size === 0) return true;
    const range = { prefix: effectsPrefix(run), after: this.lastCompleted, lock: run.id };
    const rows = read.table("pages").list(range, read.slice.rows);
    for (const row of rows) this.completeEffect(read, row.id, parsed<Effect>(row));
    this.lastCompleted = rows.at(-1)?.id ?? this.lastCompleted;
    return rows.length < read.slice.rows;
  }

  private completeEffect(read: Reading, id: string, effect: Effect): void {
    const { moved, crossing, recollection } = this;
    const [supply, requireVariable] = [this.supply.bind(this), this.requireVariable.bind(this)];
    const added = valuesToAdd(read, { moved, crossing, recollection, supply, requireVariable }, effect);
    if (added.length > 0) this.partMoves.set(id, { row: addedValuesId(moved, id), added });
  }

  /** A handler that has signals in line must be there to take them, from the same box. */
  private checkHandlers(run: Run): void {
    for (const [signal, { hasWork, current }] of Object.entries(run.state.handlers ?? {})) {
      const stays =
        this.moved.version.handlers.has(signal) &&
        isSessionTrigger(run, signal) === isSessionTrigger(this.moved, signal);
      if (!stays && (hasWork || current))
        throw nodeGone(
          run.version.handlers.get(signal)?.[0] ?? signal,
          `and the new version does not handle "${signal}" in the same way`,
        );
    }
  }

  /** The pipeline's own timeout and budget count from the run's start. Neither applies to an undo. */
  private reworkLimits(read: Reading): void {
    const { state, row } = this.moved;
    if (state.undoing) return;
    const { from, to } = this.crossing;
    const limit = (name: "timeout" | "budget", present: number | undefined) => {
      const [before, now] = [from, to].map(
        ({ settings }) => settings[name] && endOf(settings[name], row.startedAt, read.catalog.calendars),
      );
      return before === now ? present : now;
    };
    const deadline = limit("timeout", state.deadline);
    this.timesOut ||= deadline !== state.deadline && deadline !== undefined && deadline <= read.now;
    state.deadline = deadline;
    // A run that has been let past its budget stays so.
    if (state.budget !== undefined || !from.settings.budget) state.budget = limit("budget", state.budget);
  }

  /** A frame as it would be after the move. */
  private copyOf(read: Reading, run: Run, frame: Frame): EditedFrame {
    const known = this.outerFrames.get(frame.id);
    if (known) return known;
    const outer = frame.outer && this.copyOf(read, run, frame.outer);
    const positions = this.positionsIn(frame);
    const copy: EditedFrame = { ...movedFrame(frame as StoredFrame, this.moved.body.moves ?? []), id: frame.id, outer };
    const move: FrameMove = { frame: frame.id, outputs: [], before: [], waits: [] };
    const parks = parksIn(this.moved, copy);
    const loops = parks.filter((parked): parked is Parked<LoopPark> => parked.park.kind === "loop");

    this.renameFields(read, frame, copy, move);
    this.recall(read, copy, loops, move);
    const around = framesAround(copy).flatMap(({ loop }) => loop?.node ?? []);
    for (const newRead of this.crossing.pastReads(positions, around)) this.require(newRead, copy, move);
    // A call may have had no row yet when the rows were gone through.
    for (const { effect } of Object.values(frame.parks))
      if (effect) this.completeEffect(read, effectId(run, effect.number), effect as Effect);
    for (const { number, park } of parks) {
      if (!isOpenWait(park)) continue;
      const former = { run, frame, number, park: frame.parks[number] as WaitPark };
      this.reworkWait(read, former, copy, park, move);
    }

    const hasJoins = parks.some(({ park }) => park.kind === "join");
    const isNeeded =
      move.outputs.length + move.before.length + move.waits.length > 0 || hasJoins || this.crossing.to.awaitsRunsById;
    if (isNeeded) this.partMoves.set(frame.id, move);
    if (loops.length > 0 || !outer) this.outerFrames.set(frame.id, copy);
    return copy;
  }

  private positionsIn(frame: Frame): Position[] {
    const { crossing } = this;
    const [inLine, parked] = [
      this.nodesInLine.get(frame.id) ?? [],
      new Set(Object.values(frame.parks).map(({ node }) => node)),
    ];
    for (const name of [...inLine, ...parked]) this.standsAt.set(name, crossing.counterpartOf(name)?.id);
    const loop = frame.loop && crossing.counterpartOf(frame.loop.node)?.id;
    const position = (name: string, isParked: boolean): Position => {
      const node = crossing.counterpartOf(name)?.id;
      const cause = crossing.to.nodes.has(name)
        ? "which is another node in the new version"
        : "which the new version does not have";
      if (node === undefined) throw nodeGone(name, cause);
      if (loop !== undefined && !frame.loop?.toolCall && !crossing.to.graph.bodyOf(loop).nodes.has(node))
        throw nodeGone(name, `which is no longer inside "${loop}" in the new version`);
      return { node, parked: isParked };
    };
    return [...[...inLine].map((name) => position(name, false)), ...[...parked].map((name) => position(name, true))];
  }

  private renameFields(read: Reading, frame: Frame, copy: EditedFrame, move: FrameMove): void {
    const { renameFields } = this.crossing;
    if (!renameFields) return;
    const renamed = (outputs: Frozen<Record<string, Packed>> = {}) =>
      Object.entries(outputs).flatMap(([name, packed]): [string, Packed][] => {
        const [node, value] = [this.crossing.counterpartOf(name), read.values.unpack(packed)];
        const now = renameFields(name, value);
        return node && !isSame(value, now) ? [[node.id, [now]]] : [];
      });
    for (const [node, value] of renamed(frame.outputs)) put(copy, move, node, value);
    for (const [number, park] of Object.entries(frame.parks))
      if (park.kind === "loop")
        for (const [node, value] of renamed(park.before)) putBefore(copy, move, Number(number), node, value);
  }

  private recall(read: Reading, copy: EditedFrame, loops: Parked<LoopPark>[], move: FrameMove): void {
    const { newlyKept, to } = this.crossing;
    const { loop } = copy;
    for (const node of newlyKept) {
      const holders = loops.filter(({ park }) => park.node !== node && to.graph.bodyOf(park.node).nodes.has(node));
      if (holders.filter(({ park }) => !isRound(park)).length > 1 && this.recollection.latest(read, node)) {
        const message = `The new version reads "${node}", which has run in two loops at once, so its outputs cannot be told apart.`;
        throw new Fault("missing-data", message, 422, { node });
      }
      for (const { number } of holders) {
        const value = this.recollection.before(read, node, loop?.path ?? [], number);
        if (value) putBefore(copy, move, number, node, value);
      }
      if (loop?.toolCall) continue;
      if (loop?.node === node) {
        const { input, round } = (copy.outer as EditedFrame).parks[loop.park] as LoopPark;
        const index = (loop.path.at(-1) as number) - (round ?? 0);
        const item = (read.values.unpack(input).items as Json[])[index] ?? null;
        put(copy, move, node, [round === undefined ? { item, index } : asObject(item)]);
      } else if (!loop || to.graph.bodyOf(loop.node).nodes.has(node)) {
        const value = this.recollection.latest(read, node, loop?.path, loop?.park);
        if (value) put(copy, move, node, value);
      }
    }
  }

  /** Refuses the run unless it has what a step newly reads, or that is supplied. */
  private require(newRead: NewRead, copy: EditedFrame, move: FrameMove): void {
    if (newRead.variable !== undefined) this.requireVariable(newRead);
    else if (!storedValue(this.moved, copy, newRead.node)) put(copy, move, newRead.node, [this.supply(newRead)]);
  }

  private requireVariable(newRead: NewRead): void {
    const { state } = this.moved;
    const vars = state.vars ?? [{}];
    if (!Object.hasOwn(vars[0], newRead.variable as string)) state.vars = mergePacked(vars, [this.supply(newRead)]);
  }

  private supply({ reader, node, variable }: NewRead): JsonObject {
    const supplied = ownField(this.supplied, node);
    const value: Json | undefined = variable === undefined ? supplied : ownField(supplied, variable);
    if (value === undefined) {
      const what =
        variable === undefined
          ? `"${node}", which this run is past and never ran`
          : `"vars.${variable}", which is set at a step that this run is past`;
      throw new Fault(
        "missing-data",
        `"${reader}" now reads ${what}.`,
        422,
        variable === undefined ? { node } : { node, variable },
      );
    }
    const added = variable === undefined ? asObject(value) : { [variable]: value };
    this.given.set(node, { ...this.given.get(node), ...added });
    return added;
  }

  private reworkWait(
    read: Reading,
    former: Parked<WaitPark>,
    copy: EditedFrame,
    park: Frozen<WaitPark>,
    move: FrameMove,
  ): void {
    const { crossing, moved } = this;
    const node = crossing.to.node(park.node);
    const formerConfig = crossing.formerConfig(node.id);
    const isApproval = !!copy.loop?.toolCall && !!park.poll;
    // An Agent's other waits, for a tool's run or for its conversation, have nothing to take.
    const taken = node.definition.callTool && !isApproval ? [] : (node.definition.takenOnMove ?? []);
    const fields = taken.filter((name) => !isSame(ownField(formerConfig, name), ownField(node.written, name)));
    const lacksLink = node.urlRead && park.url === undefined && node.definition.waitsFor === "one";
    const change: WaitMove = { park: former.number, link: lacksLink || undefined };
    if (fields.length > 0) {
      for (const newRead of crossing.newReads(node.id, node.paths)) this.require(newRead, copy, move);
      try {
        const stored = read.values.unpack(park.input);
        const input = reworkedInput(read, moved, copy, {
          node,
          formerConfig,
          input: stored,
          since: park.since,
          fields,
        });
        const compared = isApproval
          ? this.compareApproval(read, former, { ...former, run: moved, frame: copy, park }, input, fields)
          : this.compare(read, park, stored, input);
        Object.assign(change, compared);
      } catch (thrown) {
        if (!(thrown instanceof Fault)) throw thrown;
        throw new Fault("wait-invalid", `The wait "${node.id}" cannot be worked out anew. ${thrown.message}`, 422, {
          node: node.id,
        });
      }
    }
    if (change.input || change.deadline !== undefined || change.link || park.countedAt !== undefined)
      move.waits.push(change);
  }

  private compare(read: Reading, park: Frozen<WaitPark>, stored: JsonObject, input: JsonObject): Partial<WaitMove> {
    checkLimits(input);
    const node = this.crossing.to.node(park.node);
    const [before, now] = [waitAskedFor(read, node, park, stored), waitAskedFor(read, node, park, input)];
    const [had, has] = [subscriptionsOf(this.moved, before), subscriptionsOf(this.moved, now)];
    const resubscribes = JSON.stringify(had) !== JSON.stringify(has) || undefined;
    for (const one of resubscribes ? has : [])
      if ("run" in one && !findRun(read, one.run))
        throw new Fault("unknown-run", `There is no run "${one.run}" to wait for.`);
    const deadline = before.deadline === now.deadline ? undefined : now.deadline;

    const signals = (all: typeof has) => JSON.stringify([...new Set(all.map((one) => "signal" in one && one.signal))]);
    if (resubscribes) this.note(node.id, signals(had) === signals(has) ? "key" : "signal");
    if (deadline !== undefined) this.noteDeadline(read, node.id, deadline);
    return { input, deadline, resubscribes };
  }

  /**
   * Only its timeout can change. The call that people approve stays as it was stored, so what it was stored with says
   * nothing of earlier moves, and the former version is asked for its timeout too.
   */
  private compareApproval(
    read: Reading,
    former: Parked<WaitPark>,
    wait: Parked<WaitPark>,
    input: JsonObject,
    fields: readonly string[],
  ): Partial<WaitMove> {
    const { run, frame, park } = former;
    const formerInput = reworkedInput(read, run, frame, {
      node: run.version.node(park.node),
      formerConfig: wait.run.version.node(wait.park.node).written,
      input: read.values.unpack(park.input),
      since: park.since,
      fields,
    });
    const deadline = deadlineOfApproval(read, wait, input);
    if (deadline === undefined || deadline === deadlineOfApproval(read, former, formerInput)) return {};
    this.noteDeadline(read, wait.park.node, deadline);
    return { deadline };
  }

  private note(node: string, change: WaitChange): void {
    this.waits.set(node, (this.waits.get(node) ?? new Set()).add(change));
  }

  private noteDeadline(read: Reading, node: string, deadline: number | null): void {
    this.note(node, "timeout");
    this.timesOut ||= deadline !== null && deadline <= read.now;
  }
}

function put(copy: EditedFrame, move: FrameMove, node: string, value: Packed): void {
  setField(copy.outputs, node, value);
  move.outputs.push([node, value]);
}

function putBefore(copy: EditedFrame, move: FrameMove, number: number, node: string, value: Packed): void {
  const loop = copy.parks[number] as LoopPark;
  loop.before = { ...loop.before, [node]: value };
  move.before.push([number, node, value]);
}
