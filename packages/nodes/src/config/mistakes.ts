import type { Json, JsonObject } from "@signalbox/model";
import type { z } from "zod";
import type { Mistake, NodeDefinition } from "../definition.ts";
import { closestName } from "../parts/spelling.ts";
import { type Path, valueAt } from "../parts/written.ts";
import { fieldsAt, labelAt } from "./shape.ts";

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

const kindOf = (value: Json): string =>
  value === null ? "null" : (KINDS[Array.isArray(value) ? "array" : typeof value] ?? typeof value);

/** Words the issues for which a schema has no message of its own. None quotes the value, which may be a secret. */
export const wordIssue: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}, but is ${kindOf(issue.input as Json)}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "invalid_union":
      return "must be text or a number";
    case "too_small":
      return issue.origin === "string" || issue.origin === "array"
        ? "must not be empty"
        : `must be at least ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}${issue.origin === "string" ? " characters long" : ""}`;
    default:
      return undefined;
  }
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
