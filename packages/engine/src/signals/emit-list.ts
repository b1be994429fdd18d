import type { Actor, EmitFields, EmitResult } from "@signalbox/model";
import { Fault } from "@signalbox/model";
import type { Command } from "../batch/loop.ts";
import { checkedMetadata } from "../runs/metadata.ts";
import { signalAddress } from "../storage/keys.ts";
import { type Emission, emit, toEmission, wantEmit } from "./emit.ts";

/** An emit's result or, if it is still under way, its firing's id. */
export type Progress = EmitResult | string;

/** Emits a list in order, all or nothing. */
export function emitList(list: EmitFields[], by: Actor, traceparent: string | undefined): Command<Progress[]> {
  return (batch) => {
    const emissions = list.map((fields, index) => {
      try {
        const metadata = fields.metadata === undefined ? undefined : checkedMetadata(fields.metadata, batch.catalog);
        return toEmission(batch, fields, { by, metadata, lineage: { traceparent } });
      } catch (thrown) {
        if (list.length === 1 || !(thrown instanceof Fault)) throw thrown;
        throw new Fault(
          thrown.code,
          `Emit ${index + 1} of the list: ${thrown.message} Nothing was emitted.`,
          thrown.status,
        );
      }
    });
    const addresses = emissions.length > 1 ? emissions.map(({ signal, key }) => signalAddress(signal, key)) : [];
    const lastAt = new Map(addresses.map((address, index) => [address, index]));
    const progress: Progress[] = [];
    let askedAhead = 0;
    batch.later(() => {
      // Two rounds load the waits and then their runs, for the whole list at once.
      while (askedAhead < 2 && emissions.length > 1) {
        askedAhead++;
        for (const emission of emissions) wantEmit(batch, emission);
        batch.loader.awaitAnswers();
      }
      for (let index = progress.length; index < emissions.length; index++) {
        const emission = emissions[index] as Emission;
        // One that a later emit follows to the same address is not sliced, or that one would overtake it.
        const followed = (lastAt.get(addresses[index] as string) ?? index) > index;
        progress.push(emit(batch, emission, followed) ?? emission.firingId);
        batch.loader.checkpoint();
      }
    });
    return () => progress;
  };
}
