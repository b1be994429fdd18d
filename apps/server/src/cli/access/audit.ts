import type { AuditEntry } from "@signalbox/model";
import { Option } from "commander";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { examples } from "../help.ts";
import { toWholeNumber } from "../options.ts";
import { printJson, printTable } from "../terminal.ts";

type Options = ConnectionOptions &
  Partial<Record<"by" | "action" | "target" | "from" | "to", string>> & { limit: number; csv?: boolean };

export const auditCommand = clientCommand("audit")
  .description("show the audit log, newest first")
  .option("--by <name>", "a person's address or a token's name")
  .option("--action <action>", "such as sign-in or cancel-run")
  .option("--target <target>", "a run's or a pipeline's id, an address, or a name")
  .option("--from <time>", "at this time or later")
  .option("--to <time>", "before this time")
  .option("--limit <count>", "how many to show", toWholeNumber, 50)
  .addOption(new Option("--csv", "print every entry that fits, as CSV").conflicts("json"))
  .addHelpText(
    "after",
    examples("signalbox audit --by ada@example.com", "signalbox audit --from 2030-01-01 --csv > audit.csv"),
  )
  .action(async (options: Options) => {
    const { by, action, target, from, to, limit } = options;
    const [client, query] = [connect(options), { by, action, target, from, to }];
    if (options.csv)
      return void process.stdout.write(
        String(await client.request("GET /api/audit", { query: { ...query, format: "csv" } })),
      );
    const entries: AuditEntry[] = [];
    for await (const entry of client.each("GET /api/audit", { query: { ...query, limit: Math.min(limit, 1000) } })) {
      if (entries.push(entry) >= limit) break;
    }
    if (options.json) return printJson(entries);
    const rows = entries.map((one) => [
      one.at,
      one.by.name ?? one.by.kind,
      one.action,
      one.target ?? "",
      JSON.stringify(one.details) ?? "",
    ]);
    printTable([["WHEN", "WHO", "ACTION", "TARGET", "DETAILS"], ...rows]);
  });
