/* What a new test is told about the tables that its pipeline uses. */
import { type JournalEntry, type Json, type JsonObject, ownField, setField } from "@signalbox/model";
import { checkedConfig, type UseRow } from "@signalbox/nodes";
import type { Outline } from "../in-memory/outline.ts";
import type { Subject } from "../in-memory/subject.ts";
import { type Samples, withSamples } from "../unknown/samples.ts";
import { symbol } from "../unknown/symbols.ts";
import type { Scenario } from "./scenario.ts";

/** What a row held before a step that gave this value. */
function valueBefore({ op, value: given = 1 }: UseRow, value: Json): Json {
  if (op === "add") return (value as number) - (given as number);
  return op === "append" ? (value as Json[]).slice(0, -1) : value;
}

/** Each row as the run first found it. */
export function rowsFoundIn(outline: Outline, journal: readonly JournalEntry[]): Pick<Scenario, "tables"> {
  const tables: Record<string, JsonObject> = {};
  const seen = new Set<string>();
  for (const { kind, node, pin, input, output = {} } of journal) {
    if (kind !== "step" || node === null || !input || pin === "error") continue;
    const definition = outline.definition(node);
    if (definition.does !== "row") continue;
    const use = definition.run?.(checkedConfig(definition, input), { now: 0 }) as UseRow;
    const place = JSON.stringify([use.table, use.key]);
    if (output.found && !seen.has(place)) {
      const value = valueBefore(use, output.value ?? null);
      setField(tables, use.table, { ...ownField(tables, use.table), [use.key]: value });
    }
    seen.add(place);
  }
  return Object.keys(tables).length > 0 ? { tables } : {};
}

/** A sample for each output of a Table that the pipeline looks into. */
export function rowMocks({ file, registry }: Subject, samples: Samples, chosen: JsonObject): Pick<Scenario, "mocks"> {
  const sampled = Object.keys(samples);
  const isSampled = (whole: string) => sampled.some((one) => one === whole || one.startsWith(`${whole.slice(0, -1)}.`));
  const mocks = file.nodes.flatMap(({ id, type }) => {
    if (registry.get(type)?.does !== "row") return [];
    const outputs = ["found", "value"].flatMap((name) => {
      const unknown = symbol(`${id}.${name}`);
      return isSampled(unknown) ? [[name, withSamples(unknown, samples, chosen)]] : [];
    });
    return outputs.length > 0 ? [[id, { outputs: Object.fromEntries(outputs) }]] : [];
  });
  return mocks.length > 0 ? { mocks: Object.fromEntries(mocks) } : {};
}
