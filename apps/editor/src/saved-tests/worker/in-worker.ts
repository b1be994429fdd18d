import { type Remote, wrap } from "comlink";
import type { Jobs } from "./worker.ts";

/** Does a job on a thread of its own, which ends with the job or when `signal` aborts, whatever it is doing then. */
export async function inWorker<Result>(
  signal: AbortSignal,
  job: (jobs: Remote<Jobs>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const interruption = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.addEventListener("error", () => reject(new Error("The rehearsal could not run. Reload the page.")));
  });
  try {
    return await Promise.race([job(wrap<Jobs>(worker)), interruption]);
  } finally {
    worker.terminate();
  }
}
