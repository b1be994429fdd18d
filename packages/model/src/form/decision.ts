import type { JsonObject } from "../json.ts";
import { VERDICT } from "../payload.ts";
import type { Declarations, Param } from "../signal.ts";
import type { GivenDecision } from "../task.ts";
import { type FormField, formFieldsOf } from "./fields.ts";
import { type FormTexts, readFilling } from "./filling.ts";

/** The form of a task: its own fields, a comment, and Approve and Reject. */
export const decisionFormOf = (fields: readonly Param[], models: Declarations["models"]): FormField[] =>
  formFieldsOf(
    [...fields, { name: "comment", type: "string", optional: true }, { name: VERDICT, type: "boolean" }],
    models,
  );

/** The decision in such a form, unless it has errors. */
export function decisionIn(form: readonly FormField[], texts: FormTexts, files: JsonObject) {
  const { payload, errors } = readFilling(form, texts, files);
  const { approved, comment, ...fields } = payload;
  return { given: errors.size > 0 ? undefined : ({ approved, comment, fields } as GivenDecision), errors };
}
