import { z } from "zod";
import type { Routes } from "./route.ts";
import { runRoutes } from "./runs.ts";

const { body, reply, description } = runRoutes["POST /api/bulk/cancel"];

export const erasureRoutes = {
  "POST /api/bulk/erase": {
    name: "eraseRuns",
    scope: "admin",
    auditFields: ["pipeline", "status", "dryRun", "changed", "children", "signals"],
    summary: "Erase the ended runs that fit the filters, with their children and their signals",
    description:
      `${description} A run that is live, or that a live one needs, is refused with \`run-live\`. On SQLite the last ` +
      "request rewrites the database, which takes a while if that is large. It cannot be undone.",
    body: body.extend({ dryRun: z.boolean().optional().describe("Says what would happen, and erases nothing.") }),
    reply: reply.extend({
      children: z.int().describe("The runs that went with those in `changed`, and that do not fit the filters."),
      signals: z.int().describe("The signals that `q` or `key` led to, and that reached no run when they were sent."),
    }),
  },
} as const satisfies Routes;
