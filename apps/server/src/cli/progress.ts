import { warn } from "./terminal.ts";

const CLEAR_LINE = "\r\u001b[K";
const LOG_EVERY_MS = 5000;

/** On a terminal, one line that is rewritten. In a log, a line now and then. */
export class Progress {
  private loggedAt = Date.now();

  show(text: string): void {
    if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${text}\r`);
    else if (Date.now() - this.loggedAt >= LOG_EVERY_MS) {
      this.loggedAt = Date.now();
      warn(text);
    }
  }

  end(...lines: string[]): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    warn(...lines);
  }
}
