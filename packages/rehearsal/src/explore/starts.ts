import { asObject, type Declarations, METADATA_MODEL, type PipelineNode } from "@signalbox/model";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import { SAMPLE_SENDER, type Start } from "../in-memory/steps.ts";
import type { Guesser } from "../unknown/guesses.ts";
import type { NamesInUse } from "../unknown/names-in-use.ts";
import { payloadsOf } from "../unknown/payloads.ts";
import type { SampleBook } from "../unknown/samples.ts";
import { METADATA, symbol } from "../unknown/symbols.ts";

/* What a start brings beside its payload. */

/** Each day of a week, at different hours. */
const SCHEDULE_SAMPLES = Array.from({ length: 7 }, (_, day) =>
  new Date(Date.UTC(2030, 0, 1 + day, 3 * day)).toISOString(),
);

export function triggerData(rehearsal: Rehearsal, { id, config = {} }: PipelineNode, book: SampleBook): Start {
  const { trigger } = rehearsal.outline().definition(id);
  const kind = trigger?.kind;
  const unknown = (name: string, samples: Parameters<SampleBook["suggest"]>[1] = []) => {
    const made = symbol(`${id}.${name}`);
    book.suggest(made, samples);
    return made;
  };
  if (kind === "signal") return { key: unknown("key") };
  if (trigger?.kind === "form" && rehearsal.outline().reads(id, "by")) {
    return { by: unknown("by", trigger.isOpen(config) ? [SAMPLE_SENDER, null] : [SAMPLE_SENDER]) };
  }
  if (kind === "webhook")
    return { headers: unknown("headers", [{}]), query: unknown("query", [{}]) } as unknown as Start;
  const isRead = kind === "schedule" && rehearsal.outline().reads(id, "scheduledAt");
  return isRead ? { scheduledAt: unknown("scheduledAt", SCHEDULE_SAMPLES) } : {};
}

/** The metadata to try. A webhook or a schedule gives none. */
export function metadataFor(
  rehearsal: Rehearsal,
  { id }: PipelineNode,
  { models }: Declarations,
  names: NamesInUse,
  guesser: Guesser,
): { start: Start; chosen: string[] }[] {
  const kind = rehearsal.outline().definition(id).trigger?.kind;
  const model = models.get(METADATA_MODEL);
  const isRead = [...rehearsal.outlines.values()].some((outline) => outline.reads("run", "metadata"));
  // A manual start must fit the Model even if nothing reads it, or its test would be refused.
  const matters = kind === "manual" ? isRead || model : kind === "signal" && isRead;
  if (!matters) return [{ start: {}, chosen: [] }];
  const schema = { ...model?.schema, type: "object", properties: asObject(model?.schema.properties) };
  const tried = payloadsOf(schema, METADATA, names, guesser, false).map(({ value, chosen }) => ({
    start: { metadata: asObject(value) },
    chosen: isRead ? chosen.map((words) => words.replace(/^(no )?/, "$1metadata.")) : [],
  }));
  if (!isRead) return tried.slice(0, 1);
  // An emit need not give any, whatever the Model requires.
  return kind === "signal" && model ? [...tried, { start: {}, chosen: ["no metadata"] }] : tried;
}
