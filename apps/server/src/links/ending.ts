import { type Reader, readPartId } from "@signalbox/engine";

const PAGE = 1000;

/** How a wait that is not open came to its end, as the run's journal has it. */
export async function endingOf(read: Reader, waitId: string): Promise<"answered" | "expired" | "closed"> {
  const { runId, number: park } = readPartId(waitId);
  let after: number | undefined;
  for (;;) {
    const { entries, more } = await read.journal(runId, { after, limit: PAGE, values: false });
    for (const entry of entries) {
      if (entry.park !== park) continue;
      // A wait that only watched a handler has no event of its own.
      if (entry.kind === "event" || entry.kind === "step") return "answered";
      if (entry.kind === "timeout") return "expired";
    }
    if (!more) return "closed";
    after = entries.at(-1)?.seq;
  }
}
