import { z } from "zod";
import { addressSchema } from "../account.ts";
import {
  absenceSchema,
  decisionResultSchema,
  givenDecisionSchema,
  questionSchema,
  taskDetailSchema,
  taskSchema,
} from "../task.ts";
import { flag, page, pageQuery, type Routes } from "./route.ts";

export const taskRoutes = {
  "GET /api/tasks": {
    name: "listTasks",
    scope: "signed-in",
    summary: "List your open tasks, and those of anyone whose deputy you are now",
    description: "Those of the newest run come first. A token has no tasks. A page may be short though more follow.",
    query: pageQuery({ decided: flag.optional().describe("`true` lists those that you have decided instead.") }),
    reply: page({ tasks: z.array(taskSchema) }),
  },
  "GET /api/tasks/:id": {
    name: "getTask",
    scope: "signed-in",
    summary: "Get a task of yours, open or not, with everyone's decisions",
    reply: taskDetailSchema.extend({ messageHtml: z.string() }),
  },
  "POST /api/tasks/:id/decision": {
    name: "decideTask",
    scope: "signed-in",
    audit: "own",
    summary: "Approve or reject a task of yours",
    description: "Only the first decision is recorded. Anyone else gets 404, an admin and a token too.",
    body: givenDecisionSchema,
    reply: decisionResultSchema,
  },
  "POST /api/tasks/:id/reassign": {
    name: "reassignTask",
    scope: "signed-in",
    audit: "own",
    summary: "Hand a task of yours on to someone else; an admin can hand on anybody's",
    description: "They must have an enabled account, and be neither in `except` nor among those who were asked.",
    body: z.strictObject({ to: addressSchema }),
    reply: z.object({ id: z.string().describe("The task that they now have.") }),
  },
  "GET /api/absence": {
    name: "getAbsence",
    scope: "signed-in",
    summary: "Get the time for which you are away, and your deputy",
    reply: z.object({ absence: absenceSchema.nullable() }),
  },
  "PUT /api/absence": {
    name: "setAbsence",
    scope: "signed-in",
    auditFields: ["deputy", "from", "until"],
    summary: "Name a deputy, who can decide your tasks while you are away",
    body: absenceSchema,
  },
  "DELETE /api/absence": { name: "endAbsence", scope: "signed-in", summary: "Say that you are not away" },
  "GET /api/runs/:id/questions": {
    name: "listQuestions",
    scope: "read",
    summary: "List whom a run has asked, and who decided, newest first",
    description:
      "A page has at most 20 questions. Each lists at most 500 tasks, those that were decided before the rest.",
    query: pageQuery({}),
    reply: page({ questions: z.array(questionSchema) }),
  },
  "POST /api/runs/:id/test-decision": {
    name: "decideInTestRun",
    scope: "edit",
    audit: "never",
    summary: "Decide a task of a test run, as its person would",
    body: givenDecisionSchema.extend({ task: z.string() }),
    reply: decisionResultSchema,
  },
} as const satisfies Routes;
