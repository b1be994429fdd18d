import { resolveMx } from "node:dns/promises";
import { Fault } from "@signalbox/model";
import type { Executor } from "../../../server/executor.ts";

export const createExecutor = (): Executor<{ domain: string }> => ({
  async run({ domain }) {
    const records = await resolveMx(domain).catch(() => []);
    const [first] = records.sort((a, b) => a.priority - b.priority);
    if (!first) throw new Fault("no-mail-server", `No mail server was found for ${domain}.`);
    return { outputs: { host: first.exchange } };
  },
});
