import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import { describeDuration, Fault, toMilliseconds } from "@signalbox/model";
import { readJsonInSlices } from "@signalbox/model/file";
import type { Executor } from "../../../server/executor.ts";
import { withinTime } from "../../../server/time-limit.ts";
import type { CodeConfig } from "../code.ts";
import type { Job, WorkerMessage } from "./messages.ts";
import { WorkerPool } from "./worker-pool.ts";

async function work(worker: Worker, job: Job, logs: string[], signal: AbortSignal) {
  worker.postMessage(job);
  for await (const [message] of on(worker, "message", { signal }) as AsyncIterable<[WorkerMessage]>) {
    if (message.kind === "done") return message;
    if (message.kind === "log") logs.push(message.line);
  }
  throw new Error("The code's worker ended.");
}

export function createExecutor(): Executor<CodeConfig> {
  const pool = new WorkerPool();
  return {
    async run({ code, input = null, timeout }, { signal, memory }) {
      // The time that a worker takes to start is not the code's.
      const worker = await pool.take();
      const logs: string[] = [];
      const logged = () => (logs.length > 0 ? { logs } : {});
      const late = () => new Fault("code-failed", `The code did not finish within ${describeDuration(timeout)}.`);
      let reusable = false;
      try {
        const done = await withinTime({ milliseconds: toMilliseconds(timeout), late, outer: signal }, (limited) =>
          work(worker, { code, input: JSON.stringify(input) }, logs, limited),
        );
        reusable = done.reusable;
        if ("fault" in done.outcome) throw new Fault("code-failed", done.outcome.fault);
        await memory.hold(done.outcome.result.length);
        return { outputs: { result: await readJsonInSlices(done.outcome.result, "The code's result") }, ...logged() };
      } catch (error) {
        return { error: { code: "code-failed", message: (error as Error).message }, noEffect: true, ...logged() };
      } finally {
        // Ending the thread is the only thing that stops a slow built-in function.
        if (reusable) pool.giveBack(worker);
        else void worker.terminate();
      }
    },
    close: () => pool.close(),
  };
}
