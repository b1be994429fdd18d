import { z } from "zod";
import { addressSchema } from "./account.ts";
import { jsonObjectSchema } from "./names.ts";
import { actorSchema } from "./run.ts";
import { modelDeclarationSchema, paramSchema } from "./signal.ts";

/** `closed` is a task that was still open when its question ended. */
const SHOWN_STATUSES = ["open", "approved", "rejected", "handed-on", "closed"] as const;
/** As it is stored. A deputy who has decided for another gets a task that has `stood-in`, which is their one vote. */
export type TaskStatus = (typeof SHOWN_STATUSES)[number] | "stood-in";

const QUESTION_OUTCOMES = ["approved", "rejected", "timeout", "withdrawn"] as const;
export type QuestionOutcome = (typeof QUESTION_OUTCOMES)[number];

export const givenDecisionSchema = z.strictObject({
  approved: z.boolean(),
  comment: z.string().max(10_000).nullish(),
  fields: jsonObjectSchema.optional().describe("What the task's `fields` ask for. A rejection needs none of them."),
});
export type GivenDecision = z.infer<typeof givenDecisionSchema>;

const decisionSchema = z.object({
  by: z.string(),
  approved: z.boolean(),
  comment: z.string().nullable(),
  at: z.iso.datetime(),
  onBehalfOf: z.string().optional().describe("Of a deputy's decision, the person who is away."),
  via: z.literal("link").optional().describe("A guest decided by their personal link."),
});
export type TaskDecision = z.infer<typeof decisionSchema>;

export const decisionResultSchema = z.object({
  recorded: z.boolean(),
  reason: z.string().optional().describe("Why it was not recorded."),
  decision: decisionSchema.optional().describe("The decision that this task has, whichever request made it."),
});
export type DecisionResult = z.infer<typeof decisionResultSchema>;

export const taskSchema = z.object({
  id: z.string(),
  runId: z.string(),
  title: z.string(),
  message: z.string().describe("In Markdown."),
  askedAt: z.iso.datetime(),
  deadline: z.iso.datetime().nullable().describe("Null once it is not open."),
  person: z.string().describe("Whose task it is. To a deputy, that is the person who is away."),
  status: z.enum([...SHOWN_STATUSES, "on-hold"]).describe("It is `on-hold` while its run has failed."),
  decision: decisionSchema.optional(),
  handedFrom: z.string().optional(),
  handedTo: z.string().optional(),
});
export type Task = z.infer<typeof taskSchema>;

const QUESTION = {
  people: z.int().describe("How many were asked."),
  needs: z.int().describe("How many of them must approve."),
  fields: z.array(paramSchema),
  outcome: z.enum(QUESTION_OUTCOMES).nullable(),
};

export const taskDetailSchema = taskSchema.extend({
  ...QUESTION,
  askedBy: actorSchema.nullable().describe("Who started the run."),
  pipelineName: z.string(),
  models: z.record(z.string(), modelDeclarationSchema).describe("The Models that its fields name."),
  decisions: z.array(decisionSchema).describe("Everyone's, oldest first."),
});
export type TaskDetail = z.infer<typeof taskDetailSchema>;

/** One execution of Ask People, as an operator sees it. */
export const questionSchema = z.object({
  ...QUESTION,
  id: z.string().describe("That of its wait."),
  title: z.string(),
  message: z.string(),
  tasks: z.array(
    taskSchema
      .pick({ id: true, person: true, status: true, decision: true, handedFrom: true, handedTo: true })
      .extend({ guest: z.boolean(), mailError: z.string().optional().describe("Why its last email was not sent.") }),
  ),
});
export type AskedQuestion = z.infer<typeof questionSchema>;

export const absenceSchema = z
  .strictObject({
    deputy: addressSchema,
    from: z.iso.datetime({ offset: true }),
    until: z.iso.datetime({ offset: true }).describe("The moment at which the person is back."),
  })
  .refine(({ from, until }) => !(Date.parse(from) >= Date.parse(until)), {
    path: ["until"],
    message: "must be later than from",
  });
export type Absence = z.infer<typeof absenceSchema>;
