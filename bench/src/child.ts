import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const START_WITHIN = 60_000;

/** Starts a server in a folder of its own, waits until `readyUrl` answers, and gives the function that ends it. */
export async function startChild(command: string[], env: Record<string, string>, readyUrl: string) {
  const cwd = mkdtempSync(join(tmpdir(), "signalbox-bench-"));
  const [program = "", ...args] = command;
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "ignore", "inherit"] });
  const stop = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
    rmSync(cwd, { recursive: true, force: true });
  };
  const givesUpAt = performance.now() + START_WITHIN;
  while (!(await fetch(readyUrl).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || performance.now() > givesUpAt) {
      await stop();
      throw new Error(`${command.join(" ")} did not start.`);
    }
    await sleep(50);
  }
  return stop;
}
