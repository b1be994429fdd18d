import { type JsonObject, jsonSchema, LIMITS } from "@signalbox/model";
import { z } from "zod";
import { checkedConfig } from "../../config/checked.ts";
import { defineNode, type NodeDefinition } from "../../definition.ts";
import { selectAmong, selectOf } from "../../parts/fields.ts";
import { ANY, mapOf, noPins, outputPins, TEXT, triggerPins } from "../../parts/pins.ts";
import { HTTP_METHODS, headerNameSchema, methodSchema, textSchema } from "../../parts/schemas.ts";
import { textOf } from "../../parts/written.ts";

const verifySchema = z
  .strictObject({
    preset: z.enum(["github", "stripe", "standard-webhooks"]).optional(),
    secret: textSchema,
    header: headerNameSchema.optional(),
    prefix: z.string().optional(),
  })
  .refine(({ preset, header }) => preset !== undefined || header !== undefined, {
    path: ["header"],
    error: "is required unless a Provider is chosen",
  });

const schema = z.strictObject({
  path: z
    .string()
    .max(LIMITS.nameLength)
    .regex(
      /^[\w~-][\w.~-]*(\/[\w~-][\w.~-]*)*$/,
      "may hold only letters, digits, _, -, ~ and ., with / between its parts",
    ),
  method: methodSchema.default("POST"),
  verify: verifySchema.optional(),
  dedupe: jsonSchema.optional(),
});
export type WebhookConfig = Omit<z.infer<typeof schema>, "dedupe">;

/** Where a Webhook node listens, whatever else is wrong with its config. Throws a Fault if that is unclear. */
function webhookAddress({ path = null, method = "POST" }: JsonObject = {}): { method: string; path: string } {
  const checked = checkedConfig(webhook, { path, method }) as WebhookConfig;
  return { method: checked.method, path: checked.path };
}

export const webhook: NodeDefinition = defineNode({
  type: "webhook",
  title: "Webhook",
  family: "trigger",
  icon: "webhook",
  help: "Starts a run for each request to its URL. The caller gets 202 with the run's id, or what a Respond node says.",
  initial: { id: "hook" },
  schema,
  readsSecrets: true,
  fields: {
    path: {
      label: "Path",
      control: { kind: "webhook-path" },
      help: "Follows /hooks/ in the URL. Without a signature, anyone who knows it can start a run.",
      literal: true,
    },
    method: { label: "Method", control: selectAmong(HTTP_METHODS), fallback: "POST", literal: true },
    verify: {
      label: "Verify signature",
      help: "A request whose signature is wrong gets 401 and starts nothing.",
      control: {
        kind: "group",
        fields: {
          preset: {
            label: "Provider",
            control: selectOf({ github: "GitHub", stripe: "Stripe", "standard-webhooks": "Standard Webhooks" }),
            placeholder: "Other",
            help: "For any other provider, the signature is a hex HMAC-SHA256 of the raw body.",
          },
          secret: { label: "Secret", control: { kind: "text" }, placeholder: "{{ secrets.webhook }}" },
          header: {
            label: "Header",
            control: { kind: "text" },
            help: "The header that holds the signature. Needed when no provider is chosen.",
            placeholder: "x-signature",
            shownIf: ({ preset }) => preset === undefined,
          },
          prefix: {
            label: "Prefix",
            control: { kind: "text" },
            help: "What stands before the signature in that header.",
            placeholder: "sha256=",
            shownIf: ({ preset }) => preset === undefined,
          },
        },
      },
    },
    dedupe: {
      label: "Duplicate guard",
      control: { kind: "text" },
      help: "Requests for which this has the same value share one run. It reads this node's own outputs.",
      placeholder: "{{ hook.payload.id }}",
      deferred: true,
    },
  },
  trigger: { kind: "webhook", invitation: "On a web request", address: webhookAddress },
  pins: triggerPins,
  inputs: noPins,
  outputs: () => outputPins({ payload: ANY, headers: mapOf(TEXT), query: mapOf(ANY) }),
  summary: ({ path, method, verify }) => [
    `On ${textOf(method) ?? "POST"} `,
    { code: `/hooks/${textOf(path) ?? "…"}` },
    ...(verify === undefined ? [] : [" · signed"]),
  ],
  claim: ({ path, method }) => textOf(path) && `listens for ${(textOf(method) ?? "POST").toUpperCase()} /hooks/${path}`,
});
