import type { Services } from "../services.ts";
import { overloaded, shuttingDown } from "./problem.ts";

/** A few seconds of work for the slowest store. Beyond it, a longer queue only adds memory and delay. */
const LONGEST_BACKLOG = 4096;
/** The rest is kept for those who have a token, so that an operator can halt a pipeline whose webhook is flooded. */
const STRANGERS_PART = 3 / 4;

type Parts = Pick<Services, "engine" | "stopping">;

/** Throws if the server should take on no further change now. */
export function refuseIfBusy({ engine, stopping }: Parts, part = 1): void {
  if (stopping.aborted) throw shuttingDown();
  if (engine.backlog >= LONGEST_BACKLOG * part) throw overloaded();
}

export const refuseStrangerIfBusy = (parts: Parts): void => refuseIfBusy(parts, STRANGERS_PART);
