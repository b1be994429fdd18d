import { ownerOf, StoreUnavailable, waitView } from "@signalbox/engine";
import { type EmitFields, Fault, isLive, type JsonObject, type RunStatus } from "@signalbox/model";
import type { CallResult } from "@signalbox/nodes";
import { replyTo, turnOf } from "./agents.ts";
import { weighted } from "./chance.ts";
import { insist } from "./invariants/broken.ts";
import type { Sent } from "./ledger.ts";
import { moveAnyRun } from "./moves.ts";
import { pageFor } from "./paging.ts";
import { actsOnTasks } from "./people.ts";
import { KEYS, PIPELINES, SIGNALS, seconds } from "./pipelines.ts";
import type { Situation } from "./situation.ts";
import { reportOnJob, takeJobs } from "./workers.ts";

/* What users, their programs and the outside world do to the server. */

const LARGE_ENOUGH_FOR_A_BLOB = "x".repeat(1100);

const newSender = ({ ledger }: Situation) =>
  ({ by: { kind: "token", name: `c${ledger.sent.length}` }, fate: "unknown" }) as const;

const newPayload = ({ chance }: Situation, mark: string): JsonObject => ({
  key: chance.pick(KEYS),
  mark,
  ...chance.sometimes(12, { padding: LARGE_ENOUGH_FOR_A_BLOB }),
});

const anyRun = ({ chance, disk }: Situation, fits: (status: RunStatus) => boolean) =>
  chance.any(disk.rows("runs").filter(({ status }) => fits(status)))?.id;

const anyWait = ({ chance, disk }: Situation, kind?: string) =>
  chance.any(disk.rows("waits").filter((row) => (kind ?? row.kind) === row.kind));

/** Sends a command now. One that is safe to repeat may be sent again later, as by a client that missed the reply. */
function send(history: Situation, sent: Sent, command: () => Promise<unknown>, repeatable = false): void {
  const attempt = () => {
    history.log(sent);
    command().then(
      () => {
        sent.fate = "acknowledged";
        history.log("acknowledged", sent);
      },
      (error: unknown) => {
        if (error instanceof Fault && !repeatable) sent.fate = "refused";
        tolerate(history, error);
      },
    );
  };
  history.ledger.sent.push(sent);
  if (repeatable) history.repeatable.push(attempt);
  attempt();
}

export function tolerate(history: Situation, error: unknown): void {
  if (!(error instanceof Fault || error instanceof StoreUnavailable)) history.fail(error);
}

function order(history: Situation, what: string, reply: Promise<unknown>): void {
  history.log(what);
  reply.catch((error: unknown) => tolerate(history, error));
}

export function newEmit(history: Situation, id: string): EmitFields & { id: string } {
  const { chance } = history;
  const row = chance.oneIn(2) ? anyWait(history, "signal") : undefined;
  const wait = row && waitView(row);
  const key = wait ? wait.key : chance.oneIn(8) ? null : chance.pick(KEYS);
  const signal = wait?.answerWith ?? chance.pick(SIGNALS);
  return { signal, id, payload: newPayload(history, id), ...(key && { key }) };
}

export function sendEmits(history: Situation, make: (id: string) => EmitFields & { id: string }, count = 1) {
  const sender = newSender(history);
  const emits = Array.from({ length: count }, (_, index) => make(`${sender.by.name}.${index}`));
  const sent: Sent = { ...sender, kind: "emit", emits };
  const command = async () => {
    const results = await history.engine.emit(emits, sent.by);
    if (results[0]?.outcome !== "duplicate") sent.results = results;
  };
  send(history, sent, command, true);
  return sent;
}

export function endCall(history: Situation, flight = history.chance.any([...history.machine.flights])): void {
  if (!flight) return;
  const { chance, ledger } = history;
  const { id, attempt } = flight.call;
  const error = { code: "code-failed", message: "As planned" };
  const retry = attempt < 3 ? chance.sometimes(2, { retryIn: 5000 }) : {};
  const turn = turnOf(flight.call);
  const success = () => {
    if (turn) return replyTo(chance, id, turn);
    return flight.call.executor === "http-request" ? pageFor(chance, flight.call) : { outputs: { result: id } };
  };
  const result: CallResult = chance.oneIn(3) ? { error, ...retry, noEffect: chance.oneIn(2) } : success();
  history.log("call ends", id, result);
  if ("outputs" in result) ledger.callsMade.add(id);
  const record = ledger.calls.get(id);
  if (record && "error" in result && result.noEffect) record.mayHaveEffect = record.hadEffectBefore;
  flight.end(result);
}

export function resume(history: Situation, runId: string): void {
  order(history, `resume ${runId}`, history.engine.answer(runId, { signal: "resume" }, { kind: "server" }));
}

export const COMMANDS = {
  takeJobs: (history: Situation) => order(history, "a worker asks", takeJobs(history)),
  reportOnJob: (history: Situation) => order(history, "a worker reports", reportOnJob(history)),
  start(history: Situation) {
    const sender = newSender(history);
    const { by } = sender;
    const sent: Sent = { ...sender, kind: "start", payload: newPayload(history, by.name), runIds: [] };
    const idempotencyKey = history.chance.oneIn(2) ? by.name : undefined;
    const request = { pipeline: history.chance.pick(PIPELINES), payload: sent.payload, by, idempotencyKey };
    const command = async () => sent.runIds.push((await history.engine.startRun(request)).runId);
    send(history, sent, command, idempotencyKey !== undefined);
  },
  emit(history: Situation) {
    const { chance } = history;
    const make = (id: string) => ({
      ...newEmit(history, id),
      ...chance.sometimes(12, { cleanup: false }),
      ...chance.sometimes(6, { keepFor: seconds(10) }),
      ...chance.sometimes(12, { pipeline: chance.pick(PIPELINES) }),
      ...chance.sometimes(20, { node: `n${chance.between(2, 6)}` }),
      ...(chance.oneIn(4) && { runId: anyRun(history, isLive) }),
    });
    sendEmits(history, make, chance.oneIn(5) ? chance.between(2, 3) : 1);
  },
  answer(history: Situation) {
    const { chance } = history;
    const row = anyWait(history, chance.oneIn(5) ? undefined : "signal");
    const runId = row ? ownerOf(row.id) : anyRun(history, () => true);
    if (!runId) return;
    const wait = row && waitView(row);
    const sender = newSender(history);
    const sent: Sent = { ...sender, kind: "answer", runId, payload: newPayload(history, sender.by.name) };
    const given = {
      signal: wait?.answerWith ?? chance.pick(SIGNALS),
      payload: sent.payload,
      ...(wait?.key && chance.sometimes(3, { key: wait.key })),
      ...(wait && chance.sometimes(2, { wait: wait.id })),
    };
    const command = async () => {
      const { delivered } = await history.engine.answer(runId, given, sent.by);
      // An earlier try may have been the one to get through.
      if (delivered || tries === 1) sent.delivered = delivered;
    };
    let tries = 0;
    const counted = () => {
      if (++tries > 1 && !sent.delivered) sent.delivered = undefined;
      return command();
    };
    send(history, sent, counted, "wait" in given);
  },
  cancel(history: Situation) {
    const runId = anyRun(history, isLive);
    const sender = newSender(history);
    if (runId) send(history, { ...sender, kind: "cancel", runId }, () => history.engine.cancel(runId, sender.by));
  },
  retry(history: Situation) {
    const runId = anyRun(history, (status) => status === "failed") ?? anyRun(history, isLive);
    const sender = newSender(history);
    if (runId)
      send(history, { ...sender, kind: "retry", runId }, () =>
        history.engine.retry(runId, sender.by, { restart: history.chance.oneIn(4), force: true }),
      );
  },
  repeat: (history: Situation) => history.chance.any(history.repeatable)?.(),
  endCall: (history: Situation) => endCall(history),
  moveDeadline(history: Situation) {
    const { id } = anyWait(history) ?? {};
    const deadline = history.chance.oneIn(2) ? "now" : history.disk.now + 30_000;
    if (id)
      order(history, `deadline of ${id}: ${deadline}`, history.engine.setDeadline(id, deadline, { kind: "server" }));
  },
  decide(history: Situation) {
    const { engine, chance, disk } = history;
    for (const [what, reply] of actsOnTasks(engine, chance, disk.rows("tasks"))) order(history, what, reply);
  },
  move(history: Situation) {
    // The run may have ended, or been moved by another, since it was chosen.
    const moving = moveAnyRun(history, true)?.then(({ fault }) =>
      insist(
        !fault || ["run-ended", "run-busy", "undoing", "undone"].includes(fault.code),
        "a run can move to its twin",
        () => fault?.message,
      ),
    );
    if (moving) order(history, "move", moving);
  },
  deleteSaved(history: Situation) {
    const { id } = history.chance.any(history.disk.rows("saved")) ?? {};
    if (!id) return;
    history.ledger.deleted.add(id);
    order(history, `delete ${id}`, history.engine.deleteSaved(id));
  },
  halt(history: Situation) {
    const [pipeline, halted] = [history.chance.pick(PIPELINES), history.chance.oneIn(2)];
    order(history, `${pipeline} halted: ${halted}`, history.engine.setHalted(pipeline, halted));
  },
  publish(history: Situation) {
    // The file follows from the version's number, so that must be known: one publish at a time.
    if (history.publishing) return;
    const { engine, machine, world } = history;
    const pipeline = history.chance.pick(PIPELINES);
    const file = world.fileOf({ pipeline, version: history.versionOf(pipeline) + 1 });
    history.publishing = machine;
    const reply = engine.publish(pipeline, file, { kind: "server" }, { checked: true }).finally(() => {
      history.publishing = undefined;
    });
    order(history, `publish ${pipeline}`, reply);
  },
};

export const COMMAND_MIX = weighted<keyof typeof COMMANDS>({
  start: 8,
  emit: 16,
  answer: 8,
  cancel: 3,
  retry: 4,
  repeat: 4,
  endCall: 5,
  takeJobs: 3,
  reportOnJob: 2,
  moveDeadline: 2,
  decide: 8,
  move: 10,
  deleteSaved: 1,
  halt: 1,
  publish: 2,
});
