import type { Reader } from "@signalbox/engine";
import { asObject, isCredentialName, type Json, type JsonObject, LIMITS } from "@signalbox/model";
import { LRUCache } from "lru-cache";

/** Anything shorter could be an ordinary word elsewhere in the run. */
const SHORTEST_CREDENTIAL = 8;

/** The values of a request's headers and query that are credentials, with and without a scheme such as "Bearer". */
function credentialsIn({ headers, query }: JsonObject): string[] {
  return [...Object.entries(asObject(headers)), ...Object.entries(asObject(query))]
    .flatMap(([name, value]): Json[] => (isCredentialName(name) ? [value].flat() : []))
    .flatMap((value) => (typeof value === "string" ? [value, value.replace(/^\w+ +/, "")] : []))
    .filter((value) => value.length >= SHORTEST_CREDENTIAL);
}

/** Finds the credentials of the webhook request that began a run, or began the run that started it. */
export class CallerCredentials {
  private readonly known = new LRUCache<string, string[]>({ max: 1000 });

  constructor(private readonly read: Reader) {}

  async of(runId: string, runsLeft: number = LIMITS.runChain): Promise<string[]> {
    const found = this.known.get(runId) ?? (await this.find(runId, runsLeft));
    this.known.set(runId, found);
    return found ?? [];
  }

  /** Undefined for a run that has yet to take its first step. */
  private async find(runId: string, runsLeft: number): Promise<string[] | undefined> {
    const [started] = (await this.read.journal(runId, { limit: 1, values: false })).entries;
    const { kind, name } = started?.by ?? {};
    if (kind === "run" && name && runsLeft > 0) return this.of(name, runsLeft - 1);
    if (kind !== "webhook") return [];
    const [trigger] = (await this.read.journal(runId, { after: started?.seq, limit: 1 })).entries;
    return trigger?.kind === "step" ? credentialsIn(trigger.output ?? {}) : undefined;
  }
}
