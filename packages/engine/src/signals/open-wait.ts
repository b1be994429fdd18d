import { Fault, ownField, setField } from "@signalbox/model";
import type { Park as ParkDecision, Subscription } from "@signalbox/nodes";
import { mergePacked } from "../batch/values.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import { addPark, countParked, type Parked, partId, placeOf, readyPark, restIfStill } from "../runs/parks.ts";
import { isOrphaned, planOrphanClosing } from "../runs/side-branches.ts";
import type { Frame, WaitPark } from "../runs/state.ts";
import { branchOut, forkFault, leave, packedInput, parkFields, type Step, TOO_MANY_BRANCHES } from "../runs/step.ts";
import { emptyTray } from "../runs/tray.ts";
import { signalAddress, termReminder } from "../storage/keys.ts";
import { allEarlier, take, watchRun } from "./earlier.ts";
import { addWaitRow, runAddress } from "./wait-rows.ts";

const runsAmong = (subscriptions: Subscription[]) => subscriptions.flatMap((one) => ("run" in one ? [one.run] : []));

/** The one wait mechanism: subscriptions, a rule, a deadline, and whether saved signals count. */
export function openWait(step: Step, decision: ParkDecision): void {
  const { run, node, branch } = step;
  const { rule, deadline, catching = false } = decision;
  if (isOrphaned(step.frames, branch.under)) {
    closeSideBranch(step);
    return;
  }
  const side = node.targets.get("waiting");
  if (side) refuseEndlessNesting(step);
  const sessionKey = run.state.session && run.body.key;
  const subscriptions = decision.subscriptions.map((one) =>
    sessionKey !== undefined && "signal" in one && one.key === null ? { ...one, key: sessionKey } : one,
  );
  const asker = { run, node: node.id, under: branch.under, catching, first: rule === "first" };
  const earlier = allEarlier(asker, subscriptions);

  leave(step);
  const size = subscriptions.length;
  const wait = addPark<WaitPark>(run, branch.frame, {
    kind: "wait",
    ...parkFields(step),
    size,
    needs: rule === "all" ? size : 1,
    deadline,
    arrivals: emptyTray(),
    forSignals: subscriptions.some((one) => "signal" in one) || undefined,
    catching: catching || undefined,
    children: decision.owns ? runsAmong(subscriptions) : undefined,
    restarted: decision.restarts ? runsAmong(subscriptions) : undefined,
    memo: decision.memo && run.values.pack(decision.memo),
  });
  const { park } = wait;
  if (decision.link && node.urlRead) park.url = run.batch.services.linkTo(partId(run, wait.number, 0));
  for (const one of subscriptions) if ("signal" in one && one.key !== null) makeFindable(run, one.key);
  for (const found of earlier) take(wait, found);
  if (size === 0 && rule === "all") {
    park.settled = true;
    readyPark(wait, true);
  }
  if (park.settled) {
    if (park.held) restIfStill(run, branch.frame);
    return;
  }
  const arrived = new Set(earlier.map(({ index }) => index));
  subscribe(wait, subscriptions, arrived);
  if (park.url) {
    const { outputs } = step.frames[0] as Frame;
    setField(outputs, node.id, mergePacked(ownField(outputs, node.id) ?? [{}], [{ url: park.url }]));
  }
  branchOut(run, { frame: branch.frame, under: side && [...(branch.under ?? []), wait.number] }, side, false);
}

const DEEPEST_SIDE_BRANCH = 1000;

/** A wire from a side branch back to its wait opens that wait once more each time round. */
function refuseEndlessNesting(step: Step): void {
  const crowded = forkFault(step);
  if (crowded) throw crowded;
  if ((step.branch.under?.length ?? 0) < DEEPEST_SIDE_BRANCH) return;
  const cause = `${DEEPEST_SIDE_BRANCH} waits are open, each inside the Waiting branch of the one before.`;
  throw new Fault(TOO_MANY_BRANCHES, `${cause} Remove the wire back to the wait: it stays open without one.`);
}

function makeFindable(run: LoadedRun, key: string): void {
  if (key !== run.body.key && key !== run.body.waitKey) {
    run.makeFindable("key", key);
    if (run.body.waitKey !== undefined) run.batch.table("terms").put({ id: termReminder(run.id, key) });
  }
  run.body.waitKey ??= key;
}

function subscribe(wait: Parked<WaitPark>, subscriptions: Subscription[], arrived: Set<number>): void {
  const { run, number, park, frame } = wait;
  const { node, deadline: dueAt } = park;
  const at = run.batch.now;
  const shared = park.needs > 1 || undefined;
  park.opened = true;
  countParked(wait, 1);
  run.record({ kind: "wait", ...placeOf(wait), input: park.input, deadline: dueAt ?? undefined });
  if (subscriptions.length === 0) {
    addWaitRow(run, { id: partId(run, number, 0), address: null, dueAt, kind: "delay" }, { node, frame, at });
  }
  for (const [index, one] of subscriptions.entries()) {
    if (arrived.has(index)) continue;
    const id = partId(run, number, index);
    if ("run" in one) {
      watchRun(run.batch, one.run);
      addWaitRow(
        run,
        { id, address: runAddress(one.run), dueAt, kind: "run" },
        { node, frame, at, run: one.run, shared },
      );
    } else {
      const address = signalAddress(one.signal, one.key, run.realm);
      const body = { node, frame, at, signal: one.signal, key: one.key ?? undefined, shared };
      addWaitRow(run, { id, address, dueAt, kind: "signal" }, body);
    }
  }
}

/** A side branch whose wait has ended gets no further than its next wait. */
function closeSideBranch(step: Step): void {
  const { run, branch, frames } = step;
  const stop = planOrphanClosing(run, branch.frame);
  leave(step);
  run.record({ kind: "closed", node: step.node.id, iteration: frames[0]?.loop?.path, input: packedInput(step) });
  stop();
}
