import { dereference, format, patterns, type Schema, Validator } from "@cfworker/json-schema";
import type { RE2JS } from "re2js";
import { linearPattern } from "./linear-pattern.ts";
import { keywordFault } from "./schema-shape.ts";
import type { ModelDeclaration } from "./signal.ts";

const validators = new WeakMap<ModelDeclaration, Validator>();
const faults = new WeakMap<ModelDeclaration, string | undefined>();
const programs = new WeakMap<object, Map<string, RE2JS>>();

/** A program is kept for as long as the object that its pattern stands in. */
function programOf(source: string, owner: object): RE2JS {
  const known = programs.get(owner) ?? new Map<string, RE2JS>();
  const program = known.get(source) ?? linearPattern(source);
  programs.set(owner, known.set(source, program));
  return program;
}

const LETTER = "a-zA-Z\\u00a1-\\uffff";
const LABEL = `[${LETTER}\\d]+(?:-[${LETTER}\\d]+)*`;
const OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
const HOST = `(?:(?:${OCTET}\\.){3}${OCTET}|(?:${LABEL}\\.)+[${LETTER}]{2,})`;
const WEB_ADDRESS = `^(?:[hH][tT]{2}[pP][sS]?|[fF][tT][pP])://(?:\\S+@)?${HOST}(?::\\d{2,5})?(?:/\\S*)?$`;

// `patterns` comes from our patch of the validator.
patterns.compile = programOf;
// The only one of the validator's formats whose own expression backtracks without bound.
format.url = (text) => programOf(WEB_ADDRESS, format).test(text);

// The host builds a large set for each `\p{L}` that it parses, so a property that has passed once stands in as `\d`.
const isRegex = format.regex as (text: string) => boolean;
const knownProperties = new Set<string>();
function cheapEscape(written: string): string {
  if (written.length === 2 || !(knownProperties.has(written) || isRegex(written))) return written;
  knownProperties.add(written);
  return "\\d";
}
format.regex = (text) => isRegex(text.replace(/\\(?:[pP]\{[\w=]+\}|.)/gs, cheapEscape));

export function validatorOf(model: ModelDeclaration): Validator {
  // The validator annotates the schema that it is given.
  const validator = validators.get(model) ?? new Validator(structuredClone(model.schema), "2020-12");
  validators.set(model, validator);
  return validator;
}

function subschemasOf({ schema }: ModelDeclaration): Schema[] {
  try {
    return Object.values(dereference(structuredClone(schema))).filter((part) => typeof part === "object");
  } catch {
    // Such a Model refuses every value before any pattern runs, and says why then.
    return [];
  }
}

function faultsOfPatterns(model: ModelDeclaration): string[] {
  const sources = subschemasOf(model).flatMap(({ pattern, patternProperties }) => [
    ...(typeof pattern === "string" ? [pattern] : []),
    ...Object.keys(patternProperties ?? {}),
  ]);
  return [...new Set(sources)].flatMap((source) => {
    try {
      linearPattern(source);
      return [];
    } catch (error) {
      return `/${source}/ (${(error as Error).message})`;
    }
  });
}

function faultOf(model: ModelDeclaration): string | undefined {
  const keyword = keywordFault(model.schema);
  if (keyword) return `is not valid JSON Schema: ${keyword}`;
  const [pattern] = faultsOfPatterns(model);
  return pattern && `cannot use the pattern ${pattern}`;
}

/** Says why a Model must not be declared: it is no JSON Schema, or one of its patterns cannot run. */
export function modelSchemaFault(name: string, model: ModelDeclaration): string | undefined {
  if (!faults.has(model)) faults.set(model, faultOf(model));
  return faults.get(model) && `The Model "${name}" ${faults.get(model)}.`;
}
