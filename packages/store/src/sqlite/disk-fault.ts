/** Whether the disk is full or cannot be written, as opposed to a statement's being wrong. */
export const isDiskFault = (error: unknown): error is Error & { code: string } =>
  /^(SQLITE_(FULL|IOERR|READONLY|CANTOPEN)|ENOSPC|EIO)/.test((error as { code?: string }).code ?? "");
