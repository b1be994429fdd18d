import { isJsonObject, type PipelineNode } from "@signalbox/model";
import { draftVersionId, type VersionBody } from "../catalog/versions.ts";
import { salvage } from "../runs/damaged-run.ts";
import { ownerOf } from "../storage/keys.ts";
import type { BodyRow } from "../storage/tables.ts";

/* A Wait for Any can wait for any run whose id its own run holds, and fails if that run has been deleted. */

function canAwaitRun({ type, config: { branches } = {} }: PipelineNode): boolean {
  if (type !== "wait-for-any") return false;
  // What is not written out is an expression, which may give anything.
  return !Array.isArray(branches) || branches.some((branch) => !isJsonObject(branch) || "run" in branch);
}

/** Who executes a stored version, if it can wait for a run by its id: a pipeline's runs, or one test run. */
export function runAwaitersOf({ id, body }: BodyRow): { pipeline: string } | { runId: string } | undefined {
  if (!salvage<VersionBody>(body).file?.nodes.some(canAwaitRun)) return undefined;
  return id === draftVersionId(ownerOf(id)) ? { runId: ownerOf(id) } : { pipeline: id.slice(0, id.lastIndexOf(" ")) };
}

/** All in a stored text that looks like the id of a run. */
export const runIdsIn = (stored: string): string[] => stored.match(/\b\d[\da-z]{15}\b/g) ?? [];
