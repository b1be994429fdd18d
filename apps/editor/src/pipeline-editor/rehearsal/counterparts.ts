import { hasExpression } from "@signalbox/expressions";
import type { PipelineFile } from "@signalbox/model";
import type { SignalDetail } from "@signalbox/model/api";
import { calledBy, signalsWithRole } from "@signalbox/rehearsal";
import { registry } from "../../graph/registry.ts";

type Signals = readonly Pick<SignalDetail, "name" | "uses">[];

function usersOf(signals: Signals, names: string[], ...roles: string[]): string[] {
  const uses = signals.flatMap(({ name, uses }) => (names.includes(name) ? uses : []));
  return uses.flatMap(({ pipeline, role }) => (roles.includes(role) ? pipeline : []));
}

/**
 * The other pipelines that a rehearsal needs: those that the file starts or calls, those that send what it waits for,
 * the same for each of these, and the senders that start it. `read` gives nothing for one that is not published.
 */
export async function counterpartsOf(
  id: string,
  file: PipelineFile,
  signals: Signals,
  read: (id: string) => Promise<PipelineFile> | undefined,
): Promise<Map<string, PipelineFile>> {
  const found = new Map<string, PipelineFile>();
  const asked = new Set([id]);
  async function follow(from: PipelineFile, ...fedRoles: string[]): Promise<void> {
    const neighbours = [
      ...calledBy(from, registry).filter((called) => !hasExpression(called)),
      ...usersOf(signals, signalsWithRole(from, registry, "emit"), "start", "session"),
      ...usersOf(signals, signalsWithRole(from, registry, "wait", "catch", ...fedRoles), "emit"),
    ];
    await Promise.all(
      neighbours.map(async (other) => {
        if (asked.has(other)) return;
        asked.add(other);
        const published = await read(other);
        if (!published) return;
        found.set(other, published);
        await follow(published);
      }),
    );
  }
  await follow(file, "start", "session");
  // Runs start in this order, which must not depend on which reply came first.
  return new Map([...found].sort(([a], [b]) => (a < b ? -1 : 1)));
}
