/** What the server sends to a code worker. `input` is JSON text. */
export interface Job {
  code: string;
  input: string;
}

/** `result` is JSON text. */
export type Outcome = { result: string } | { fault: string };

/** Logs are sent as they are written, so that they outlive a worker that is ended. */
export type WorkerMessage =
  { kind: "ready" } | { kind: "log"; line: string } | { kind: "done"; outcome: Outcome; reusable: boolean };
