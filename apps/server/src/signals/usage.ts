import type { Catalog } from "@signalbox/engine";
import type { ModelDetail, SignalUser } from "@signalbox/model/api";
import { listSummaries } from "../pipelines/drafts.ts";
import { type FileFacts, publishedFacts } from "../pipelines/file-facts.ts";
import type { Services } from "../services.ts";

type User = ModelDetail["uses"][number];

/** Adds a use once: a draft's is left out if the published version has the same. */
function add<Use extends User>(uses: Map<string, Map<string, Use>>, name: string, use: Use): void {
  const ofName = uses.get(name) ?? new Map<string, Use>();
  uses.set(name, ofName);
  const identity = JSON.stringify({ ...use, pipelineName: undefined, draft: undefined });
  if (!ofName.has(identity)) ofName.set(identity, use);
}

/** Which nodes use each signal and each Model. */
export class Usage {
  private readonly signalUsers = new Map<string, Map<string, SignalUser>>();
  private readonly modelUsers = new Map<string, Map<string, User>>();
  private readonly modelSignals = new Map<string, Set<string>>();

  private constructor(private readonly catalog: Catalog) {
    for (const [signal, { params }] of catalog.signals) {
      for (const { type } of params)
        this.modelSignals.set(type, (this.modelSignals.get(type) ?? new Set()).add(signal));
    }
  }

  static async read({ engine, documents }: Services, catalog: Catalog, drafts = false): Promise<Usage> {
    const usage = new Usage(catalog);
    for (const entry of [...catalog.pipelines.values()]) {
      const facts = entry.archived ? undefined : await publishedFacts(engine, entry);
      if (facts) usage.addFile({ pipeline: entry.id, pipelineName: entry.name }, facts);
    }
    for (const { value: summary } of drafts ? await listSummaries(documents) : []) {
      if (catalog.pipelines.get(summary.id)?.archived) continue;
      usage.addFile({ pipeline: summary.id, pipelineName: summary.name, draft: true }, summary);
    }
    return usage;
  }

  ofSignal(name: string): SignalUser[] {
    return [...(this.signalUsers.get(name)?.values() ?? [])];
  }

  ofModel(name: string): Pick<ModelDetail, "signals" | "uses"> {
    return {
      signals: [...(this.modelSignals.get(name) ?? [])].sort(),
      uses: [...(this.modelUsers.get(name)?.values() ?? [])],
    };
  }

  private addFile(file: Omit<User, "node">, { uses, paramTypes }: FileFacts): void {
    for (const { signal, node, role, key } of uses) {
      add(this.signalUsers, signal, { ...file, node, role, key });
      for (const { type } of this.catalog.signals.get(signal)?.params ?? [])
        add(this.modelUsers, type, { ...file, node });
    }
    for (const { node, type } of paramTypes) add(this.modelUsers, type, { ...file, node });
  }
}
