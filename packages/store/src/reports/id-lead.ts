import { idBoundAt, tallyIds, USUAL_ID_LEAD } from "@signalbox/engine";
import { eq } from "drizzle-orm";
import { tallies } from "../schema/tables.ts";
import { type Reader, select } from "../select.ts";

/**
 * Ids tell the time at which they were made, unless the clock has ever been set back: then they went on rising, and ran
 * ahead of it. In that case this gives a bound that all ids made before a time sort before, and some later ones too.
 */
export async function widenedBound(store: Reader, time: number): Promise<string | undefined> {
  const [lead] = await store.select(
    select({ amount: tallies.amount }).from(tallies).where(eq(tallies.id, tallyIds.idLead)),
  );
  return lead && idBoundAt(time + lead.amount + USUAL_ID_LEAD);
}

/** All ids that were made before a time sort before this. */
export const boundBefore = async (store: Reader, time: number): Promise<string> =>
  (await widenedBound(store, time)) ?? idBoundAt(time);
