import { z } from "zod";
import { RUN_STATUSES } from "../run.ts";
import { page, pageQuery, type Routes, time } from "./route.ts";

const formSchema = z.object({
  path: z.string(),
  title: z.string(),
  access: z.enum(["signed-in", "anyone"]),
  url: z.string(),
});

const formRequestSchema = z.object({
  title: z.string().describe("The form's."),
  status: z.enum(RUN_STATUSES),
  sentAt: time,
  endedAt: time.nullable(),
  url: z.string().describe("The page on which its sender follows it."),
});
export type FormRequest = z.infer<typeof formRequestSchema>;

export const formRoutes = {
  "GET /api/forms": {
    name: "listForms",
    scope: "signed-in",
    summary: "List the published forms",
    query: pageQuery({}),
    reply: page({ forms: z.array(formSchema) }),
  },
  "GET /api/requests": {
    name: "listOwnRequests",
    scope: "signed-in",
    summary: "List what you have sent through forms, newest first",
    query: pageQuery({}),
    reply: page({ requests: z.array(formRequestSchema) }),
  },
} as const satisfies Routes;
