import { once } from "node:events";
import type { Server } from "node:http";
import type { Logger } from "pino";

/** Within the ten seconds that process managers commonly allow. */
const STOP_WITHIN_MS = 9000;
const LAST_REPLIES_MS = 2000;

/** Stops listening, and once `work` is done and its replies are sent, closes what connections are left. */
export async function closeServer(server: Server, work: () => Promise<void>): Promise<void> {
  const closed = once(server.close(), "close");
  await work();
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const cutOff = setTimeout(() => server.closeAllConnections(), LAST_REPLIES_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(cutOff);
}

/** Nothing that was acknowledged depends on a clean stop, so one that hangs just exits. */
export function stopOnSignals(log: Logger, stop: () => Promise<void>): void {
  let stopping = false;
  const onSignal = async (signal: string) => {
    // npm passes a terminal's Ctrl-C on, so one key press can arrive twice.
    if (stopping) return;
    stopping = true;
    log.info(`Stopping (${signal})`);
    setTimeout(() => {
      log.error("Stopping took too long; the next start will carry on from the last commit");
      process.exit(1);
    }, STOP_WITHIN_MS);
    await stop();
    process.exit(0);
  };
  process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
}
