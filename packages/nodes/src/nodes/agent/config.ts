import { jsonObjectSchema, LIMITS, paramsSchema, pipelineIdSchema } from "@signalbox/model";
import { z } from "zod";
import type { Fields } from "../../definition.ts";
import { selectOf } from "../../parts/fields.ts";
import { type Retry, retryField, retrySchema } from "../../parts/retry.ts";
import { proseSchema, textSchema, timeLimitSchema, urlSchema } from "../../parts/schemas.ts";
import { ASK_FIRST_FIELD, askFirstSchema } from "./ask-first.ts";
import { SERVER_FIELDS } from "./mcp-server.ts";
import { toolNamesSchema } from "./tool.ts";

export const USUAL_URLS = { openai: "https://api.openai.com/v1", anthropic: "https://api.anthropic.com/v1" };
const MAX_TURNS = 20;
const TIMEOUT = { value: 10, unit: "minutes" } as const;
const RETRY: Retry = { attempts: 6, backoff: { value: 1, unit: "seconds" } };

const llmSchema = z.strictObject({
  api: z.enum(["openai", "anthropic"]),
  url: urlSchema(/^https?:\/\//i, USUAL_URLS.openai).optional(),
  key: z
    .string()
    .trim()
    .regex(/^[\x20-\x7e]*$/, "must be one line of plain text")
    .optional(),
  name: textSchema,
  options: jsonObjectSchema.optional(),
});
export type Llm = z.infer<typeof llmSchema>;

/** Which of these go together is for `toolRowMistakes`, whose words are clearer than a union's. */
const toolSchema = z.strictObject({
  pipeline: pipelineIdSchema.optional(),
  mcp: z.string().optional(),
  headers: jsonObjectSchema.optional(),
  only: toolNamesSchema.optional(),
  askFirst: askFirstSchema.optional(),
});

export const configSchema = z.strictObject({
  llm: llmSchema,
  instructions: proseSchema.optional(),
  prompt: proseSchema.refine((prompt) => prompt.trim() !== "", "is empty"),
  tools: z.array(toolSchema).default([]),
  returns: paramsSchema.default([]),
  // An empty one has an error of its own.
  memory: z.union([z.string().max(LIMITS.nameLength), z.number(), z.null()], "must be text or a number").optional(),
  streamToCaller: z.boolean().optional(),
  maxTurns: z.int().min(1).default(MAX_TURNS),
  tokenBudget: z.int().min(1).optional(),
  timeout: timeLimitSchema.default(TIMEOUT),
  retry: retrySchema(RETRY),
});
export type AgentConfig = z.infer<typeof configSchema>;

/** What the node itself goes by. Only the executor needs the model, whose key is filled in as each call is made. */
export const settingsSchema = configSchema.extend({ llm: z.unknown() });
export type Settings = z.infer<typeof settingsSchema>;

export const FIELDS: Fields = {
  llm: {
    label: "Model",
    control: {
      kind: "group",
      fields: {
        api: {
          label: "API",
          control: selectOf({ openai: "OpenAI, or compatible", anthropic: "Anthropic" }),
          required: true,
          literal: true,
        },
        name: { label: "Model name", control: { kind: "text" }, help: "As the provider's API calls it." },
        key: {
          label: "API key",
          control: { kind: "text" },
          help: "Store it under Settings › Secrets, and write {{ secrets.LLM_KEY }} here.",
        },
        url: {
          label: "URL",
          control: { kind: "text" },
          help: "For a local model or another provider: the address up to and including /v1.",
          placeholder: "The provider's own",
          escape: "url",
        },
        options: {
          label: "Options",
          control: { kind: "value" },
          help: 'Added to the body of each request, such as {"temperature": 0}.',
          advanced: true,
        },
      },
    },
  },
  instructions: {
    label: "Instructions",
    control: { kind: "multiline" },
    help: "Who the model is and how it should work. Put what a customer wrote in the Prompt, and not here.",
  },
  prompt: { label: "Prompt", control: { kind: "multiline" }, help: "The message that the model answers." },
  tools: {
    label: "Tools",
    help: "What the model may call. It sees each tool's description and parameters.",
    control: {
      kind: "list",
      of: "tools",
      addLabel: "Add a tool",
      blank: {},
      fields: {
        pipeline: { label: "Pipeline", control: { kind: "pipeline" }, placeholder: "Choose a pipeline", literal: true },
        ...SERVER_FIELDS,
        only: {
          label: "Only",
          control: { kind: "value" },
          help: "A list of those of the server's tools that the model gets. Left out, it gets them all.",
          literal: true,
        },
        askFirst: ASK_FIRST_FIELD,
      },
    },
  },
  returns: {
    label: "Returns",
    control: { kind: "params" },
    help: "The fields that the answer must have. Each becomes a typed pin.",
    literal: true,
    advanced: true,
  },
  memory: {
    label: "Memory",
    control: { kind: "text" },
    help: "Runs of this pipeline with the same value, such as a ticket's id, continue one conversation.",
    placeholder: "None",
  },
  streamToCaller: {
    label: "Stream to the caller",
    control: { kind: "boolean" },
    help: "A webhook's caller who accepts text/event-stream gets the model's text as it comes.",
    fallback: false,
    literal: true,
    advanced: true,
  },
  maxTurns: {
    label: "Most turns",
    control: { kind: "number" },
    help: "How often the model may be called. Past that, the node takes Error.",
    fallback: MAX_TURNS,
    advanced: true,
  },
  tokenBudget: {
    label: "Token budget",
    control: { kind: "number" },
    help: "Input and output tokens together. Past it, the run parks until someone presses Resume.",
    placeholder: "None",
    advanced: true,
  },
  timeout: {
    label: "Timeout",
    control: { kind: "duration" },
    help: "For each try of a turn.",
    fallback: TIMEOUT,
    advanced: true,
  },
  retry: retryField(RETRY, "Rate limits, faults of the provider and replies that break off are tried again."),
};
