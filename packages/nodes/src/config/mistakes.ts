import { type Json, type JsonObject, KIND_WORDS, shapePredicate } from "@signalbox/model";
import type { z } from "zod";
import type { Mistake, NodeDefinition } from "../definition.ts";
import { closestName } from "../parts/spelling.ts";
import { type Path, valueAt } from "../parts/written.ts";
import { fieldsAt, labelAt } from "./shape.ts";

type Issue = z.core.$ZodIssue;

const kindOf = (value: unknown) =>
  value === null ? "null" : KIND_WORDS[Array.isArray(value) ? "array" : typeof value];

/** Words the issues for which a schema has no message of its own. None quotes the value, which may be a secret. */
export const wordIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "invalid_union") return "must be text or a number";
  // An expression hides its value, so say what kind came out.
  const found = issue.code === "invalid_type" && kindOf(issue.input);
  return found ? `${shapePredicate(issue)}, but is ${found}` : shapePredicate(issue);
};

export interface SchemaMistake extends Mistake {
  /** The field that a misspelt one stands for. */
  meant?: string;
}

function unknownField(definition: NodeDefinition, config: JsonObject, path: Path, name: string): SchemaMistake {
  const siblings = Object.keys(fieldsAt(definition.fields, path));
  const unset = siblings.filter((sibling) => valueAt(config, [...path, sibling]) === undefined);
  const meant = closestName(name, unset);
  const advice = meant
    ? `Did you mean "${meant}"?`
    : unset.length > 0
      ? `Remove it, or use one of ${unset.join(", ")}.`
      : "Remove it.";
  return {
    field: [...path, name].join("."),
    message: `${labelAt(definition.fields, path) || definition.title} has no field "${name}". ${advice}`,
    meant: meant && [...path, meant].join("."),
  };
}

function complaint(definition: NodeDefinition, value: Json | undefined, issue: Issue): string {
  if (value === undefined || value === "")
    return issue.message.startsWith("is required") ? issue.message : "is required";
  const path = issue.path as Path;
  const control = fieldsAt(definition.fields, path.slice(0, -1))[String(path.at(-1))]?.control;
  if (issue.code === "invalid_type" && control?.kind === "duration")
    return 'must be a number and a unit, as in {"value": 2, "unit": "days"}';
  return value === null && issue.code !== "invalid_type" ? `${issue.message}, but is null` : issue.message;
}

/** An issue of a node's schema, in the side panel's words. */
export function toMistakes(definition: NodeDefinition, config: JsonObject, issue: Issue): SchemaMistake[] {
  const path = issue.path as Path;
  if (issue.code === "unrecognized_keys") return issue.keys.map((name) => unknownField(definition, config, path, name));
  const message = `${labelAt(definition.fields, path)} ${complaint(definition, valueAt(config, path), issue)}.`;
  return [{ field: path.join("."), message }];
}
