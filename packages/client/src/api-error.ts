import type { Problem } from "@signalbox/model";
import type { ErrorReply } from "@signalbox/model/api";

/** A reply with a status of 400 or more or, with status 0 and the code `unreachable`, no reply. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;
  readonly detail: string;
  /** What stands in the way of publishing or test-running a pipeline. */
  readonly problems: Problem[];
  /** How long the server asked its caller to stay away. */
  readonly retryAfterMs: number | undefined;

  constructor(reply: Pick<ErrorReply, "status" | "code" | "detail" | "problems">, more: ErrorExtras = {}) {
    super(reply.detail, { cause: more.cause });
    this.status = reply.status;
    this.code = reply.code;
    this.detail = reply.detail;
    this.problems = reply.problems ?? [];
    this.retryAfterMs = more.retryAfterMs;
  }
}

interface ErrorExtras {
  cause?: unknown;
  retryAfterMs?: number;
}

/** The header holds seconds or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

export async function errorOf(response: Response): Promise<ApiError> {
  const { status, headers } = response;
  // A proxy's error page is no problem document.
  const problem: Partial<ErrorReply> | null = await response.json().catch(() => null);
  return new ApiError(
    { code: "http-status", detail: `The server replied with status ${status}.`, ...problem, status },
    { retryAfterMs: retryAfterMs(headers.get("retry-after")) },
  );
}
