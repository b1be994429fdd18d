/*
 * The steps floor: moving a run. A run that has been woken gets a turn, in which it makes one move after another until
 * each of its branches has parked or ended. A move is, in this order of precedence: a chore, a piece of its ending
 * (`life.ts`), or the next step of the branch that is first in line (`execute.ts`). What does not fit in the batch is
 * left for the next, for which the run's own row is the reminder.
 */

import { LIMITS } from "@signalbox/model";
import { OVERTIME } from "../batch/batch.ts";
import { isLettingGo, turnToHandlers, watchSlice } from "../signals/handlers.ts";
import { openPage } from "../signals/opening.ts";
import { Damage } from "../state/damage.ts";
import type { Chore, Skip } from "../state/formats.ts";
import {
  type Change,
  edit,
  type Frozen,
  findFrame,
  type Reading,
  type Run,
  requireFrame,
  requireRun,
  type Transition,
} from "../state/run.ts";
import { clearIterations, closeIfParked, closeParked, removeRows } from "../waits/closing.ts";
import { hasParks, parkAt } from "../waits/parks.ts";
import { closeTasks } from "../waits/polls.ts";
import { refreshRows } from "../waits/rows.ts";
import { giveTasks } from "./ask.ts";
import { pauseForBudget } from "./budget.ts";
import { execute, stepFor } from "./execute.ts";
import { releaseJoin } from "./joins.ts";
import { beginEnding, deferFinish, endOverdue, finishUndoing, goOnEnding, retry, runOut } from "./life.ts";
import { beginIteration, endIteration } from "./loops.ts";
import { hasLapsed, moveFrames, release, standsAside } from "./moving.ts";
import { notifySlice } from "./notify.ts";
import { skipFailedStep } from "./skip.ts";
import type { Step } from "./step.ts";
import { passChild, undoNext } from "./undo.ts";
import { isHeldUp } from "./undo-failures.ts";

const MOVES_IN_A_TURN = 64;
/** Loading and saving a long line costs more than a turn, so at least this share of it moves in each batch. */
const SHARE_OF_THE_LINE = 1 / 32;

/** Moves a run as far as it can go. Runs take turns. */
export function advance(runId: string, movesBefore: number): Transition {
  let moves = movesBefore;
  let step: Step | undefined;

  function nextMove(read: Reading, run: Run): Change | "later" | undefined {
    const { chores, ending, ready, pausedAt, hold } = run.state;
    const [branch] = ready;
    // A run that is failed or queued finishes a move to another version all the same.
    if (chores?.[0]?.do === "move" && standsAside(run)) return run.tired ? "later" : doChore(read, run, chores);
    if (!run.live) return undefined;
    if (ending || chores || step?.branch !== branch) step = step?.halfway && !ending ? step : undefined;
    if (step) return execute(read, step);
    if (!ending && !run.reachable) return (write) => endOverdue(edit(write, run));
    if (hold && hasLapsed(read, hold)) return (write) => release(edit(write, run));
    if (!ending && (run.row.status === "queued" || ((pausedAt !== undefined || hold) && !chores))) return undefined;
    const owed = moves < Math.floor(ready.length * SHARE_OF_THE_LINE) && !chores && !ending;
    const isLate = read.hasMoved && !owed && read.isPast(moves < MOVES_IN_A_TURN ? OVERTIME : 1);
    if ((chores || ending || branch || hasWideWorkAtRest(run)) && (run.tired || isLate)) return "later";

    if (chores?.[0]) return doChore(read, run, chores);
    if (ending) return goOnEnding(read, run, ending);
    if (!branch) return rest(read, run);
    if (branch.frame !== undefined) read.loader.first(ready, read.slice.rows, (one) => findFrame(read, run, one.frame));
    const frame = requireFrame(read, run, branch.frame);
    if (branch.at === "rest") return releaseJoin(run, frame) ?? endIteration(read, run, frame);
    if (branch.at === "loop") {
      const loop = parkAt(run, frame, branch.park, "loop");
      if (!loop) throw new Damage(`The For Each ${branch.park} is missing.`);
      return beginIteration(read, loop);
    }
    const next = stepFor(run, frame, branch, read.now);
    if (next.from && run.state.undoing && !run.state.undoing.current) return passChild(next.from);
    const stop = next.from ? undefined : stopBefore(next, read.now);
    if (stop) return stop;
    step = next;
    return execute(read, step);
  }

  const turn: Transition = (read) => {
    const run = requireRun(read, runId);
    const move = nextMove(read, run);
    if (!move || move === "later") {
      return (write) => {
        const edited = edit(write, run);
        edited.awake = edited.tired = move === "later";
        edited.passedOver = moves === 0;
      };
    }
    return (write) => {
      const follows = move(write);
      write.spend(1);
      write.hasMoved = true;
      moves++;
      if (step?.halfway) return turn;
      step = undefined;
      return follows ? andThen(follows, goOnOrYield) : goOnOrYield;
    };
  };

  const goOnOrYield: Transition = (read) => {
    if (moves < movesBefore + MOVES_IN_A_TURN) return turn(read);
    return (write) => write.later({ kind: "advance", runId, moves });
  };
  return turn;
}

function andThen(first: Transition, second: Transition): Transition {
  return (read) => {
    const change = first(read);
    return (write) => {
      const follows = change?.(write);
      return follows ? andThen(follows, second) : second;
    };
  };
}

/** Waits that end or remind together leave one of these each, and each is nearly always small. */
const pilesUp = (chore: Frozen<Chore>) => ["close-parked", "close-tasks", "notify"].includes(chore.do);

function doChore(read: Reading, run: Run, chores: readonly Frozen<Chore>[]): Change {
  const change = read.loader.first(chores, MOVES_IN_A_TURN, (chore) => choreChange(read, run, chore), pilesUp);
  return (write) => {
    const { state } = edit(write, run);
    state.chores?.shift();
    const follows = change(write);
    if (state.chores?.length === 0) state.chores = undefined;
    return follows;
  };
}

function choreChange(read: Reading, run: Run, chore: Frozen<Chore>): Change {
  switch (chore.do) {
    case "close-parked":
      return closeParked(read, run, chore);
    case "close-if-parked":
      return closeIfParked(read, run, chore);
    case "close-iterations":
      return clearIterations(read, run, chore);
    case "remove":
      return removeRows(read, run, chore);
    case "set-deadline":
      return refreshRows(read, run, chore);
    case "watch":
      return watchSlice(read, run, chore);
    case "open":
      return openPage(read, run, chore);
    case "give-tasks":
      return giveTasks(read, run, chore);
    case "notify":
      return notifySlice(read, run, chore);
    case "close-tasks":
      return closeTasks(read, run, chore);
    case "move":
      return moveFrames(read, run, chore);
    case "skip": {
      const skip = skipFailedStep(read, run);
      return (write) => skip(write, chore as Skip);
    }
    case "note-retried":
      return (write) => {
        for (const branch of edit(write, run).state.ready)
          if (branch.at === "park") Object.assign(branch, { retried: !branch.ofRetry, ofRetry: undefined });
          else if (branch.at === "node") branch.retried = true;
      };
  }
}

/** What one of the run's own rules does in place of a new step, if one stops it. */
function stopBefore({ run, node, branch }: Step, now: number): Change | undefined {
  const { steps, budget } = run.state;
  if (steps >= LIMITS.stepsWithoutPark) {
    const message = "The run took 1,000,000 steps without waiting. Does a cycle have no way out?";
    return (write) =>
      beginEnding(edit(write, run), { status: "failed", error: { code: "step-limit", message, node: node.id } });
  }
  if (budget !== undefined && now > budget) return (write) => pauseForBudget(edit(write, run), node.id);
  return node.definition.completesRun && !run.state.undoing ? deferFinish(run, branch) : undefined;
}

/** Going through its effects or its watchers may take many moves that put no branch in line. */
const hasWideWorkAtRest = (run: Run) => (run.state.undoing ? !hasParks(run.root) : isLettingGo(run));

/** With no branch in line, the handlers have their turn. With nothing parked either, the run has run out. */
function rest(read: Reading, run: Run): Change | undefined {
  const { undoing } = run.state;
  if (isHeldUp(read, run)) return (write) => beginEnding(edit(write, run), { status: "failed" });
  if (undoing)
    return hasParks(run.root)
      ? undefined
      : (undoNext(read, run, undoing, retry) ?? ((write) => finishUndoing(edit(write, run))));
  const handling = run.state.handlers && turnToHandlers(read, run);
  if (handling || hasParks(run.root)) return handling;
  return (write) => runOut(edit(write, run));
}
