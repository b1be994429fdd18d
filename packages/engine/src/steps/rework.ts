/*
 * Works out anew the config of a step that has already begun, after its run was moved or its variables were changed.
 * Only the parts that changed are evaluated again, so a time or a random id in another part stays what it was.
 */
import type { Scope } from "@signalbox/expressions";
import { isJsonObject, type Json, type JsonObject, ownField, setField } from "@signalbox/model";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { isSame } from "../state/patch.ts";
import type { Frame, Reading, Run } from "../state/run.ts";
import { evaluateIn } from "./scope.ts";

export interface Rework {
  /** The node as it is now, and its config as it was written when the step began, under today's names. */
  node: CompiledNode;
  formerConfig: JsonObject;
  /** The config as it was evaluated, and when. */
  input: JsonObject;
  since: number;
  fields: readonly string[];
  /** Whether a part that is written as before may still give something else. */
  isStale?(written: Json): boolean;
  /** What the fields that read secrets count as now. Left out, they stay as they are written. */
  withheld?: JsonObject;
}

type Part = Json | undefined;

/** For each item of a new list, the index of the same item in the old one, or -1. No old item is used twice. */
export function matchItems<Item>(old: readonly Item[], now: readonly Item[]): number[] {
  const free = new Map<string, number[]>();
  for (const [index, item] of old.entries()) {
    const text = JSON.stringify(item);
    if (!free.get(text)?.push(index)) free.set(text, [index]);
  }
  return now.map((item) => free.get(JSON.stringify(item))?.shift() ?? -1);
}

/** Throws the `Fault` of an expression that fails. */
export function reworkedInput(read: Reading, run: Run, frame: Frame, rework: Rework): JsonObject {
  const { node, formerConfig, input, since, fields, isStale, withheld = node.withheld?.written } = rework;
  const isAsBefore = (former: Part, written: Part) => isSame(former, written) && !isStale?.(written ?? null);
  const changed = fields.filter((name) => !isAsBefore(ownField(formerConfig, name), ownField(node.written, name)));
  if (changed.length === 0) return input;

  function merged(former: Part, written: Part, stored: Part, fresh: Part): Part {
    if (stored !== undefined && isAsBefore(former, written)) return stored;
    if (isJsonObject(former) && isJsonObject(written) && isJsonObject(stored) && isJsonObject(fresh)) {
      const gone = Object.keys(former).filter((name) => !Object.hasOwn(written, name));
      const part = (name: string) => {
        // A field that has only got another name keeps its value.
        const old = Object.hasOwn(former, name)
          ? name
          : (gone.find((one) => isSame(former[one], written[name])) ?? name);
        return merged(ownField(former, old), written[name], ownField(stored, old), fresh[name]);
      };
      return Object.fromEntries(Object.keys(fresh).map((name) => [name, part(name) ?? null]));
    }
    if (!(Array.isArray(former) && Array.isArray(written) && Array.isArray(stored) && Array.isArray(fresh)))
      return fresh;
    return matchItems(former, written).map((match, index) => {
      const old = match < 0 ? index : match;
      return merged(former[old], written[index], stored[old], fresh[index]) ?? null;
    });
  }

  const asOfThen = { ...node.config, evaluate: (scope: Scope) => node.config.evaluate({ ...scope, now: since }) };
  const fresh = { ...evaluateIn(read, { run, frame }, asOfThen, node.paths), ...withheld };
  const result = { ...input };
  for (const name of changed) {
    const value = merged(
      ownField(formerConfig, name),
      ownField(node.written, name),
      ownField(input, name),
      ownField(fresh, name),
    );
    if (value === undefined) delete result[name];
    else setField(result, name, value);
  }
  return result;
}
