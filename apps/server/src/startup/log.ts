import { type Logger, pino } from "pino";

/** Only these parts, since libraries hang requests, addresses and parameters on their errors. */
function describeError(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return { type: name, message, code, stack, cause: cause && depth < 3 ? describeError(cause, depth + 1) : undefined };
}

/** JSON lines on standard output, or readable ones if that is a terminal. */
export async function createLog(level: string): Promise<Logger> {
  // A log that cannot be written (a full disk, a closed pipe) must not stop the server.
  process.stdout.on("error", () => {});
  const settings = {
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
    serializers: { err: (error: unknown) => describeError(error) },
  };
  if (!process.stdout.isTTY) return pino(settings, process.stdout);
  const { default: pretty } = await import("pino-pretty");
  return pino(settings, pretty({ sync: true, translateTime: "SYS:HH:MM:ss", singleLine: true }));
}
