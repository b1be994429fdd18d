import { type JsonObject, LIMITS, paramsSchema } from "@signalbox/model";
import { z } from "zod";
import { checkedConfig } from "../../config/checked.ts";
import { defineNode, type HostedForm, type NodeDefinition } from "../../definition.ts";
import { selectOf } from "../../parts/fields.ts";
import { noPins, outputPins, payloadPins, TEXT, triggerPins } from "../../parts/pins.ts";
import { paramsIn, textOf } from "../../parts/written.ts";

const schema = z.strictObject({
  path: z
    .string()
    .max(LIMITS.nameLength)
    .regex(
      /^[\w~-][\w.~-]*(\/[\w~-][\w.~-]*)*$/,
      "may hold only letters, digits, _, -, ~ and ., with / between its parts",
    ),
  title: z.string().min(1).max(LIMITS.nameLength),
  message: z.string().optional(),
  params: paramsSchema.default([]),
  access: z.enum(["signed-in", "anyone"]).default("signed-in"),
});

const isOpen = ({ access }: JsonObject) => access === "anyone";

export const form: NodeDefinition = defineNode({
  type: "form",
  title: "Form",
  family: "trigger",
  icon: "clipboard-list",
  help: "Hosts a page with a field for each parameter, and starts a run each time that it is sent.",
  initial: { id: "form", config: { title: "New request" } },
  schema,
  fields: {
    path: { label: "Path", control: { kind: "form-path" }, placeholder: "purchase", literal: true },
    title: { label: "Title", control: { kind: "text" }, literal: true },
    message: {
      label: "Message",
      control: { kind: "multiline" },
      help: "Shown above the fields, as Markdown.",
      literal: true,
    },
    params: {
      label: "Fields",
      control: { kind: "params" },
      help: "What the form asks for. Each becomes a typed pin, and the type file is an upload.",
      literal: true,
    },
    access: {
      label: "Who may send it",
      control: selectOf({ "signed-in": "People who are signed in", anyone: "Anyone with the address" }),
      fallback: "signed-in",
      literal: true,
    },
  },
  trigger: {
    kind: "form",
    invitation: "From a form",
    paramsField: "params",
    form: (written) => checkedConfig(form, written) as unknown as HostedForm,
    isOpen,
  },
  pins: triggerPins,
  inputs: noPins,
  outputs: (written, declarations) => [
    ...payloadPins(paramsIn(written.params), declarations),
    ...outputPins({ by: isOpen(written) ? { type: ["string", "null"] } : TEXT }),
  ],
  summary: (written) => [
    "On the form ",
    { code: `/forms/${textOf(written.path) ?? "…"}` },
    ...(isOpen(written) ? [" · open to anyone"] : []),
  ],
  claim: ({ path }) => textOf(path) && `hosts the form /forms/${path}`,
});
