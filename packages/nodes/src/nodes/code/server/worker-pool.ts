import { once } from "node:events";
import { Worker } from "node:worker_threads";

const IDLE_MILLISECONDS = 30_000;

/** A second entry of the bundle. */
const WORKER_FILE = new URL("./code-worker.js", import.meta.url);

/** Code workers that have nothing to do. The engine bounds how many are busy. */
export class WorkerPool {
  private readonly idle: { worker: Worker; retirement: NodeJS.Timeout }[] = [];

  /** Takes the one that was used last, so that the others can retire. */
  async take(): Promise<Worker> {
    const last = this.idle.pop();
    if (last) {
      clearTimeout(last.retirement);
      return last.worker;
    }
    // Its own output is only ever QuickJS's last words, which the node's error says better.
    const worker = new Worker(WORKER_FILE, { env: {}, stderr: true, resourceLimits: { stackSizeMb: 16 } });
    worker.stderr.resume();
    // A job hears of its worker's faults by itself. One that comes after the job was given up must not end the server.
    worker.on("error", () => {});
    await once(worker, "message");
    return worker;
  }

  giveBack(worker: Worker): void {
    const retirement = setTimeout(() => this.idle.shift()?.worker.terminate(), IDLE_MILLISECONDS).unref();
    this.idle.push({ worker, retirement });
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map(({ worker }) => worker.terminate()));
  }
}
