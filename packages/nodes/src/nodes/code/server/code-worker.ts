import { parentPort } from "node:worker_threads";
import type { Job, WorkerMessage } from "./messages.ts";
import { hasGrown, OUT_OF_MEMORY, runCode } from "./sandbox.ts";

const MOST_LINES = 200;
const MOST_CHARACTERS = 65_536;

const post = (message: WorkerMessage) => parentPort?.postMessage(message);

function boundedLog(): (line: string) => boolean {
  let lines = 0;
  let characters = 0;
  return (line) => {
    characters += line.length;
    const fits = ++lines <= MOST_LINES && characters <= MOST_CHARACTERS;
    post({ kind: "log", line: fits ? line : "… The rest of the log is left out." });
    return fits;
  };
}

parentPort?.on("message", (job: Job) => {
  try {
    post({ kind: "done", outcome: runCode(job, boundedLog()), reusable: !hasGrown() });
  } catch (error) {
    // QuickJS itself gave way, and cannot be trusted with another job.
    const deep = error instanceof RangeError && /call stack/.test(error.message);
    const fault = deep ? "The code or its data is nested too deeply." : hasGrown() ? OUT_OF_MEMORY : String(error);
    post({ kind: "done", outcome: { fault }, reusable: false });
  }
});
post({ kind: "ready" });
