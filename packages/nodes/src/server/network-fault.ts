const REASONS: Record<string, string> = {
  ENOTFOUND: "there is no host of that name",
  EAI_AGAIN: "its name could not be looked up",
  ECONNREFUSED: "it refused the connection",
  ECONNRESET: "it closed the connection",
  EPIPE: "it closed the connection",
  ETIMEDOUT: "it did not accept a connection in time",
  HPE_HEADER_OVERFLOW: "the headers of its reply are too large",
};

/** Why a connection failed, as the end of a sentence. */
export function networkReason(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return REASONS[code] ? `${REASONS[code]} (${code})` : message.trim().replace(/\.$/, "") || code;
}
