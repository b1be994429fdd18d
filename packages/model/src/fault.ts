import type { JsonObject } from "./json.ts";

/**
 * Something that a user can put right. Thrown by a node it takes the Error pin; thrown by a command it becomes
 * the API's problem reply, with `status`.
 */
export class Fault extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status = 422,
    /** Further fields of the error, such as `failures` or `problems`. */
    readonly details?: JsonObject,
  ) {
    super(message);
  }
}

export const notFound = (what: string, id: string): Fault =>
  new Fault("not-found", `There is no ${what} "${id}".`, 404);

export const pausedFault = (): Fault =>
  new Fault("paused", "The server is paused, and changes no run. Start it again without --paused.", 503);
