import { analyzeTemplate } from "@signalbox/expressions";
import type { Json } from "@signalbox/model";
import type { SignalUse } from "@signalbox/nodes";

/** A use, with what else decides whether its key is compared. */
export interface KeyedUse extends SignalUse {
  /** An emit that names a run, or a wait that takes its session's key. */
  keyImplied?: boolean;
}

/** The fixed text at both ends of a key. With no expression in it, both are the whole key. */
function fixedEnds(key: Json) {
  const text = String(key);
  const { expressions } = analyzeTemplate(text);
  return {
    constant: expressions.length === 0,
    start: text.slice(0, expressions[0]?.from),
    end: text.slice(expressions.at(-1)?.to),
  };
}

type Ends = ReturnType<typeof fixedEnds>;
const covers = (a: Ends, b: Ends, side: "start" | "end") =>
  b.constant
    ? a.constant && a.start === b.start
    : side === "start"
      ? a.start.startsWith(b.start)
      : a.end.endsWith(b.end);

/** Why an emit would not reach a listener of the same signal, as far as their keys show before a run. */
export function keyMismatch(emit: KeyedUse, listener: KeyedUse): string | undefined {
  if (listener.role === "start") return undefined;
  if (emit.key === undefined) {
    if (emit.keyImplied) return undefined;
    if (listener.role === "session") return "The emit has no Signal ID, so it starts no session.";
    if (listener.role === "handle") return "The emit has no Signal ID and names no run, so no handler gets it.";
    const keyed = listener.key !== undefined || listener.keyImplied;
    return keyed
      ? "The wait has a Signal ID and the emit has none, so they meet only if the emit names the run."
      : undefined;
  }
  if (listener.role === "session" || listener.role === "handle") return undefined;
  if (listener.key === undefined) {
    return listener.keyImplied ? undefined : "The emit has a Signal ID and the wait has none, so they never meet.";
  }
  if (Array.isArray(listener.key)) {
    const each = listener.key.map((key) => keyMismatch(emit, { ...listener, key }));
    return each.includes(undefined) ? undefined : each[0];
  }
  const [sent, awaited] = [fixedEnds(emit.key), fixedEnds(listener.key)];
  const sides = ["start", "end"] as const;
  if (!sides.every((side) => covers(sent, awaited, side) || covers(awaited, sent, side))) {
    return "The Signal IDs can never be equal. They must match exactly.";
  }
  const alike = sent.constant || awaited.constant || sides.every((side) => sent[side] === awaited[side]);
  return alike ? undefined : "The Signal IDs are built in different ways. Check that they come out equal.";
}
