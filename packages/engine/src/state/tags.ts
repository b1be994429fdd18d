import { Fault, type JsonObject, LIMITS } from "@signalbox/model";
import { termReminder } from "../storage/keys.ts";
import { searchableValues } from "./metadata.ts";
import type { EditedRun, Run } from "./run.ts";

/** Every list of runs carries the tags, so they stay small. */
export function checkTags({ body }: Run, tags: JsonObject): void {
  if (new TextEncoder().encode(JSON.stringify({ ...body.tags, ...tags })).length <= LIMITS.metadataBytes) return;
  throw new Fault("value-too-large", "A run's tags must be at most 8 KB as JSON.");
}

/** A value that a tag has lost still finds the run, whose journal still holds it. */
export function addTags(run: EditedRun, tags: JsonObject): void {
  run.body.tags = { ...run.body.tags, ...tags };
  for (const text of searchableValues(tags)) {
    run.makeFindable("metadata", text);
    run.write.table("terms").insert({ id: termReminder(run.id, text, "metadata") });
  }
}
