/*
 * A call that failed but may have taken effect is sent again as it was, under its idempotency key. Once its run has
 * moved, or its variables were changed by hand, it keeps that key only if the request is still the same. Otherwise another
 * call takes its place, and remembers it in case that change is taken back.
 */
import type { CallPark } from "../state/formats.ts";
import type { Frame, Frozen, Reading, Run } from "../state/run.ts";
import { isUntouched, type Mended, mendedConfig } from "./mended-config.ts";
import { unlessFault } from "./scope.ts";

/** Without an `input`, it is worked out from the beginning. */
export interface Replacement extends Partial<Mended> {
  earlier?: Frozen<CallPark["earlier"]>;
}

/** What a retry does with a call that failed: it sends one `again`, or a `replacement`. It can throw a `Fault`. */
export function callAtRetry(
  read: Reading,
  run: Run,
  frame: Frame,
  failed: Frozen<CallPark>,
): { again?: Frozen<CallPark>; replacement?: Replacement } {
  // A tool call is what the model asked for, whatever has changed in its Agent since.
  if (isUntouched(run, failed) || frame.loop?.toolCall) return { again: failed };
  const latest = failed.outlivedRefusal ? undefined : mendedConfig(read, run, frame, failed);
  const all = [{ ...failed, earlier: undefined }, ...(failed.earlier ?? [])];
  // A list that is begun anew drops the pages that it had gathered, so it cannot go on later.
  const besides = (call?: Frozen<CallPark>) => {
    const others = all.filter((one) => one !== call && !one.call);
    return others.length > 0 ? others : undefined;
  };
  for (const [index, call] of all.entries()) {
    const mended = (index === 0 && latest) || unlessFault(() => mendedConfig(read, run, frame, call));
    if (!mended?.isSameRequest) continue;
    const repeat = call.repeat && { ...call.repeat, scope: mended.scope };
    return { again: { ...call, began: undefined, input: [mended.input], repeat, earlier: besides(call) } };
  }
  return { replacement: { ...latest, earlier: besides() } };
}
