import { z } from "zod";
import { Fault } from "./fault.ts";
import { isJsonObject, type Json, type JsonObject } from "./json.ts";
import { LIMITS } from "./limits.ts";

/** Passes the value through untouched. It came from a JSON parser, and a copy would lose a `__proto__` field. */
export const jsonSchema = z.custom<Json>((value) => value !== undefined, "is required");
export const jsonObjectSchema = z.custom<JsonObject>(isJsonObject, "must be an object").meta({ type: "object" });

/** The name of a signal, a Model, a parameter or a secret. */
export const nameSchema = z
  .string()
  .min(1)
  .max(LIMITS.nameLength)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must not hold control characters");

export const pipelineIdSchema = z
  .string()
  .max(LIMITS.nameLength)
  .regex(/^\w[\w.-]*$/, "may hold only letters, digits, _, - and .");

/** Turns a key that is set into its text. One that came out empty must never become a broadcast. */
export function toKey(value: Json): string {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    // It may have been rounded on its way here, and so be another run's key.
    const advice = "Give it as text, or in an expression as String(id).";
    throw new Fault("invalid-key", `The key (Signal ID) is too large a number to be sure that it is exact. ${advice}`);
  }
  const key = typeof value === "number" ? String(value) : value;
  if (typeof key !== "string" || key === "") {
    const found =
      key === "" ? "empty" : key === null ? "null" : Array.isArray(key) ? "a list" : `of type ${typeof key}`;
    throw new Fault("invalid-key", `The key (Signal ID) is ${found}. It must be text or a number.`);
  }
  if (key.length > LIMITS.nameLength) {
    throw new Fault("invalid-key", `The key (Signal ID) is longer than ${LIMITS.nameLength} characters.`, 400);
  }
  return key;
}
