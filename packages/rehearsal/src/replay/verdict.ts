/** Ends the replay of a run at the first place where the draft takes another way, or where nobody can know its way. */
export class Parting {
  constructor(
    readonly kind: "different" | "unknown",
    /** As the draft names it or, if the draft lacks it, as the run did. Null is the run as a whole. */
    readonly node: string | null,
    readonly reason: string,
  ) {}
}

export const turnsAt = (node: string | null, reason: string): Parting => new Parting("different", node, reason);
export const unknownAt = (node: string | null, reason: string): Parting => new Parting("unknown", node, reason);

export type Verdict =
  | { kind: "same"; otherOutput: boolean }
  /** `seq` is the entry of the run's journal at which they part. */
  | { kind: Parting["kind"]; node: string | null; label: string; reason: string; seq: number };
