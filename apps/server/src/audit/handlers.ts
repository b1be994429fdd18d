import { auditView } from "@signalbox/engine";
import type { AuditEntry } from "@signalbox/model";
import { csvLine } from "@signalbox/model/csv";
import { type AuditFilter, listAudit } from "@signalbox/store";
import type { Handlers } from "../http/handler.ts";
import { JSON_HEADERS } from "../http/headers.ts";
import { pageById } from "../http/page.ts";
import { timeOf } from "../operations/run-filter.ts";
import type { Services } from "../services.ts";

const CSV_HEADERS = {
  ...JSON_HEADERS,
  "content-type": "text/csv; charset=utf-8",
  "content-disposition": 'attachment; filename="signalbox-audit.csv"',
};
const CSV_PAGE = 500;

const lineOf = ({ at, by, action, target, details }: AuditEntry) =>
  csvLine([at, by.name ?? "", by.kind, action, target ?? "", details ? JSON.stringify(details) : ""]);

export function auditHandlers({ store }: Services) {
  /** A page is read only when the one before has been sent, so the log can be of any length. */
  function csvOf(filter: AuditFilter, before?: string): ReadableStream<Uint8Array> {
    return new ReadableStream({
      start: (stream) => stream.enqueue(Buffer.from(csvLine(["at", "by", "kind", "action", "target", "details"]))),
      async pull(stream) {
        const { rows, next } = await listAudit(store, filter, { limit: CSV_PAGE, before });
        stream.enqueue(Buffer.from(rows.map((row) => lineOf(auditView(row))).join("")));
        if (next === null) stream.close();
        else before = next;
      },
    });
  }

  return {
    "GET /api/audit": async ({ query }) => {
      const { by, action, target, from, to, format } = query;
      const filter = { by, action, target, from: timeOf(from), to: timeOf(to) };
      const page = pageById(query);
      if (format === "csv") return new Response(csvOf(filter, page.before), { headers: CSV_HEADERS });
      const { rows, next } = await listAudit(store, filter, page);
      return { entries: rows.map(auditView), next };
    },
  } satisfies Handlers;
}
