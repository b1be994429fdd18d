import { hasExpression } from "@signalbox/expressions";
import { isJsonObject, type Json, type JsonObject, ownField } from "@signalbox/model";
import type { Field, Fields } from "../definition.ts";
import type { Path } from "../parts/written.ts";

const innerFields = (field: Field | undefined): Fields | undefined =>
  field && "fields" in field.control ? field.control.fields : undefined;

/**
 * The fields of a group or list that must be spelt out because one of them is literal or escaped. Were the whole of
 * it an expression, data could name a signal or a pin.
 */
export function speltOutFields(field: Field | undefined): Fields | undefined {
  const fields = innerFields(field);
  return fields && Object.values(fields).some((inner) => inner.literal || inner.escape || speltOutFields(inner))
    ? fields
    : undefined;
}

/** A string of a config that holds an expression. */
export interface Template {
  path: Path;
  text: string;
}

/** Every string of a config that is read as an expression. */
export function templatesIn(fields: Fields, written: JsonObject): Template[] {
  const found: Template[] = [];
  const path: (string | number)[] = [];
  const visit = (value: Json, known: Fields | undefined): void => {
    if (typeof value === "string" && !known && hasExpression(value)) found.push({ path: [...path], text: value });
    const parts = Array.isArray(value) ? value.entries() : isJsonObject(value) ? Object.entries(value) : [];
    for (const [step, part] of parts) {
      const field = typeof step === "string" ? ownField(known, step) : undefined;
      if (field?.literal) continue;
      path.push(step);
      visit(part, typeof step === "number" ? known : speltOutFields(field));
      path.pop();
    }
  };
  visit(written, fields);
  return found;
}

/** The fields that stand at a path: those of the node, or of a group or a row in it. */
export const fieldsAt = (fields: Fields, path: Path): Fields =>
  path.reduce((known, step) => (typeof step === "number" ? known : (innerFields(ownField(known, step)) ?? {})), fields);

/** What the side panel calls the field at a path, such as "Branches › 2 › Signal". */
export function labelAt(fields: Fields, path: Path): string {
  let known: Fields | undefined = fields;
  const labels = path.map((step) => {
    if (typeof step === "number") return String(step + 1);
    const field: Field | undefined = ownField(known, step);
    known = innerFields(field);
    return field?.label ?? step;
  });
  return labels.join(" › ");
}
