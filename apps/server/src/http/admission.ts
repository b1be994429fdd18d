import type { Services } from "../services.ts";
import { overloaded, shuttingDown } from "./problem.ts";

/** A few seconds of work for the slowest store. Beyond it, a longer queue only adds memory and delay. */
const LONGEST_BACKLOG = 4096;

/** Throws if the server should take on no further change now. */
export function refuseIfBusy({ engine, stopping }: Pick<Services, "engine" | "stopping">): void {
  if (stopping.aborted) throw shuttingDown();
  if (engine.backlog >= LONGEST_BACKLOG) throw overloaded();
}
