import type { RunRow } from "@signalbox/engine";
import { type EmitFields, type EmitResult, isLive } from "@signalbox/model";
import { PIPELINES } from "../pipelines.ts";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import { openWaits } from "./rows.ts";

/**
 * Works out from the manual's rules, before an emit is sent, whom it must reach and start. The check that this gives holds
 * the result to that, and says for each pipeline whether the signal must have been saved for it.
 */
export function expectRouting(history: Situation, { signal, key = null }: EmitFields) {
  const { disk, world } = history;
  const live = disk.rows("runs").filter(({ status }) => isLive(status));
  const sessions = live.filter((run) => world.sessionKey(run) === key);
  const waiting = openWaits(history)
    .filter(({ wait }) => wait.answerWith === signal && wait.key === key)
    .map(({ run }) => run);
  const leavesItToNext = (run: RunRow) =>
    world.has(run, "receive-signal", signal) && JSON.parse(run.state as string).finishing;
  const handling = sessions.filter((run) => world.has(run, "on-signal", signal) && !leavesItToNext(run));
  const reached = new Set([...waiting, ...handling].map(({ id }) => id));
  const starts = new Map<string, boolean>();
  const savedFor = new Map<string, boolean>();
  for (const pipeline of PIPELINES) {
    const isOwn = (run: RunRow) => run.pipeline === pipeline;
    const published = { pipeline, version: history.versionOf(pipeline) };
    const needsKey = world.keepsSessions(published);
    const session = sessions.find(isOwn);
    const isForSession = session && (world.has(session, "receive-signal", signal) || handling.includes(session));
    const triggered = world.has(published, "receive-signal", signal) && !(needsKey && key === null);
    const catches = [published, ...live.filter(isOwn)].some((version) => world.catches(version, signal));
    starts.set(pipeline, triggered && !isForSession && !(needsKey && session) && !world.gathers(published, signal));
    if (!isForSession && !triggered) savedFor.set(pipeline, catches && !waiting.some(isOwn));
  }
  return (result: EmitResult) => {
    const evidence = () => ({ result, reached: [...reached], starts: [...starts] });
    const reachedAll = result.reached.length === reached.size && result.reached.every((id) => reached.has(id));
    insist(reachedAll, "an emit reaches every open wait that matches, and no other", evidence);
    const started = result.started.map((id) => disk.row("runs", id)?.pipeline);
    for (const [pipeline, expected] of starts) {
      const count = started.filter((other) => other === pipeline).length;
      insist(count === Number(expected), "an emit starts each subscriber once", evidence);
    }
    return savedFor;
  };
}
