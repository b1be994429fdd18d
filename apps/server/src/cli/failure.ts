import { ApiError } from "@signalbox/client";
import { warn } from "./terminal.ts";

export const EXIT = {
  /** The command, its input or a file is wrong, or the server refused it. */
  refused: 1,
  /** All was in order, but the run did not complete, or nothing took the answer. */
  unsuccessful: 2,
  unreachable: 3,
  notAllowed: 4,
  /** A push or a pull would overwrite a change. */
  conflict: 5,
  stillAlive: 6,
  /** As a shell reports SIGINT and SIGPIPE. */
  interrupted: 130,
  outputClosed: 141,
} as const;

/** Ends the command with this message, then further lines, and this exit status. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly lines: string[] = [],
    readonly exitStatus: number = EXIT.refused,
  ) {
    super(message);
  }
}

export function exitStatusOf(error: unknown): number {
  if (error instanceof Failure) return error.exitStatus;
  if (!(error instanceof ApiError)) return EXIT.refused;
  if (error.status === 401 || error.status === 403 || error.code === "too-many-attempts") return EXIT.notAllowed;
  if (error.status === 412) return EXIT.conflict;
  return error.status === 0 || error.status >= 500 ? EXIT.unreachable : EXIT.refused;
}

/** A slip in the program is shown with its stack. Any other error has a message for the user. */
export const isSlip = (error: unknown): boolean =>
  [TypeError, RangeError, ReferenceError, SyntaxError].some((kind) => error instanceof kind);

/** Says what went wrong, and exits once all that was printed has left the process. */
export function exitWith(error: Error): void {
  if (isSlip(error)) console.error(error);
  else warn(`signalbox: ${error.message}`, ...(error instanceof Failure ? error.lines : []));
  process.stdout.write("", () => process.stderr.write("", () => process.exit(exitStatusOf(error))));
}
