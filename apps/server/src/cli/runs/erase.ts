import type { Reply } from "@signalbox/client";
import type { RunFilters } from "@signalbox/model/api";
import { counted } from "../../counted.ts";
import { type ConnectionOptions, clientCommand, connect } from "../connection.ts";
import { EXIT, Failure } from "../failure.ts";
import { examples } from "../help.ts";
import { print, printJson, warn } from "../terminal.ts";

type EraseOptions = ConnectionOptions & RunFilters & { search?: string; yes?: boolean };

export const eraseCommand = clientCommand("erase")
  .description("erase ended runs for good, with their children and their signals")
  .option("--search <text>", "with this id, key, tag or value in their metadata")
  .option("--pipeline <id>", "of this pipeline")
  .option("--status <status>", "with this status")
  .option("--to <time>", "started before this time")
  .option("--yes", "erase them; without this it only says what would go")
  .addHelpText("after", examples("signalbox erase --search c-1042", "signalbox erase --search c-1042 --yes"))
  .action(async (options: EraseOptions) => {
    const { search: q, pipeline, status, to, yes } = options;
    const filters = { q, pipeline, status, to };
    if (Object.values(filters).every((value) => value === undefined))
      throw new Failure("Say which runs to erase, with --search, --pipeline, --status or --to.");
    const client = connect(options);
    const total: Omit<Reply<"POST /api/bulk/erase">, "next"> = { changed: 0, children: 0, signals: 0, refused: [] };
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page: Reply<"POST /api/bulk/erase"> = await client.request("POST /api/bulk/erase", {
        body: { ...filters, dryRun: !yes, cursor },
      });
      total.changed += page.changed;
      total.children += page.children;
      total.signals += page.signals;
      total.refused.push(...page.refused);
      cursor = page.next;
    }
    if (total.refused.length > 0) process.exitCode = EXIT.unsuccessful;
    if (options.json) return printJson(total);
    const children = total.children > 0 ? ` and ${counted(total.children, "run")} that came from them` : "";
    const signals = total.signals > 0 ? `, and ${counted(total.signals, "undelivered signal")}` : "";
    print(`${yes ? "Erased" : "Would erase"} ${counted(total.changed, "run")}${children}${signals}.`);
    for (const { runId, detail } of total.refused) warn(`${runId} stays. ${detail}`);
    if (!yes && total.changed + total.signals > 0)
      warn("Nothing was erased. Add --yes to erase them, which cannot be undone.");
  });
