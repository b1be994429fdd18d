import { Fault, ownField, setField } from "@signalbox/model";
import type { Subscription, Wait } from "@signalbox/nodes";
import { findEarlier, takeEarlier } from "../signals/earlier.ts";
import { addPagesOf, openLater } from "../signals/opening.ts";
import { seeEdits } from "../state/edits.ts";
import type { Turn, WaitPark } from "../state/formats.ts";
import { nothingGathered } from "../state/gathered.ts";
import type { Change, Reading, Writing } from "../state/run.ts";
import { mergePacked } from "../state/values.ts";
import { closeOrphan, letChildrenGo } from "../waits/closing.ts";
import { settle } from "../waits/deliver.ts";
import { addPark, isOrphaned, partId, placeOf, restIfStill } from "../waits/parks.ts";
import { countParked, subscribe, subscriptionsOf } from "../waits/rows.ts";
import { lookUpAhead, planPoll } from "./ask.ts";
import {
  branchOut,
  forkFault,
  inputToRecord,
  leaveToPark,
  packedInput,
  packedMemo,
  parkFields,
  type Step,
  TOO_MANY_BRANCHES,
} from "./step.ts";

const runsAmong = (subscriptions: Subscription[]) => subscriptions.flatMap((one) => ("run" in one ? [one.run] : []));

/** The one wait mechanism: subscriptions, a rule, a deadline, and whether saved signals count. */
export function openWait(read: Reading, step: Step, decision: Wait, turn?: (write: Writing) => Turn): Change {
  const { node, branch, frame } = step;
  const { rule, deadline, catching = false } = decision;
  if (isOrphaned(step.run, frame, branch.within)) return stopOrphan(step, decision);
  const side = node.targets.get("waiting");
  if (side) refuseEndlessNesting(step);
  const lookUp = decision.question && lookUpAhead(read, step, decision.question);
  if (lookUp) return lookUp;
  const subscriptions = [...subscriptionsOf(step.run, decision).entries()];
  const size = subscriptions.length;
  // A race must see all that has come, to take the earliest.
  const isWide = rule === "all" && size > read.slice.rows;
  const seeker = { run: step.run, node: node.id, within: branch.within, catching, first: rule === "first" };
  const findings = findEarlier(read, seeker, isWide ? [] : subscriptions);
  const askPeople = decision.question && planPoll(read, step, decision.question);

  return (write) => {
    const run = leaveToPark(write, step);
    const park: WaitPark = {
      kind: "wait",
      ...parkFields(run, step),
      size,
      needs: rule === "all" ? size : 1,
      deadline,
      arrivals: nothingGathered(),
      forSignals: decision.subscriptions.some((one) => "signal" in one) || undefined,
      catching: catching || undefined,
      turn: turn?.(write),
      children: decision.owns ? runsAmong(decision.subscriptions) : undefined,
      started: decision.started ? runsAmong(decision.subscriptions) : undefined,
      memo: packedMemo(run, step, decision.memo),
    };
    if (decision.owns) {
      park.began = step.again?.began;
      park.editsSeen = step.again ? step.again.editsSeen : seeEdits(run);
    }
    const wait = addPark(run, frame, park);
    const [child] = (frame.loop?.toolCall && park.started) || [];
    const output = child ? run.pack({ runId: child }) : askPeople?.(run, wait);
    if (decision.link && node.urlRead) park.url = write.linkTo(partId(run, wait.number, 0));
    const left = takeEarlier(write, wait, findings);
    if (size === 0 && rule === "all") settle(write, wait);
    if (park.settled) return park.held ? restIfStill(run, frame) : undefined;

    park.opened = true;
    countParked(run, node.id, 1);
    run.record({
      kind: "wait",
      ...placeOf(wait),
      input: inputToRecord(step, park),
      output,
      deadline: deadline ?? undefined,
    });
    const place = { frame: frame.id, park: wait.number };
    if (isWide) {
      addPagesOf(run, { ...place, subscriptions });
      run.addChore({ do: "open" });
    } else if (findings.rest) openLater(run, [{ ...place, ...findings.rest, subscriptions: left }]);
    else subscribe(run, wait, left);
    if (park.url) {
      const { outputs } = run.own(frame);
      setField(outputs, node.id, mergePacked(ownField(outputs, node.id) ?? [{}], [{ url: park.url }]));
    }
    branchOut(run, frame, side && [...(branch.within ?? []), wait.number], side, false);
  };
}

const DEEPEST_SIDE_BRANCH = 1000;

/** A wire from a side branch back to its wait opens that wait once more each time round. */
function refuseEndlessNesting(step: Step): void {
  const crowded = forkFault(step);
  if (crowded) throw crowded;
  if ((step.branch.within?.length ?? 0) < DEEPEST_SIDE_BRANCH) return;
  const cause = `${DEEPEST_SIDE_BRANCH} waits are open, each inside the Waiting branch of the one before.`;
  throw new Fault(TOO_MANY_BRANCHES, `${cause} Remove the wire back to the wait: it stays open without one.`);
}

/** A side branch whose wait has ended gets no further than its next wait. */
function stopOrphan(step: Step, { owns, subscriptions }: Wait): Change {
  return (write) => {
    const run = leaveToPark(write, step);
    run.record({ kind: "closed", node: step.node.id, iteration: step.frame.loop?.path, input: packedInput(run, step) });
    if (owns) letChildrenGo(run, step.node.id, runsAmong(subscriptions));
    closeOrphan(run, step.frame);
  };
}
