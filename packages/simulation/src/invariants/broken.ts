/** An invariant that does not hold. */
export class Broken extends Error {
  constructor(
    readonly rule: string,
    evidence: unknown,
  ) {
    super(`Not true: ${rule}. ${JSON.stringify(evidence)?.slice(0, 2000) ?? ""}`);
  }
}

export function insist(holds: unknown, rule: string, evidence?: () => unknown): asserts holds {
  if (!holds) throw new Broken(rule, evidence?.());
}
