/* The value for which a run counts, where a pipeline's concurrency limit holds for each key. */
import { analyzeTemplate, type CompiledValue, compileValue } from "@signalbox/expressions";
import { Fault, type Json, type JsonObject } from "@signalbox/model";
import { evaluateWithEnv, readsEnv } from "@signalbox/nodes";
import type { PipelineEntry } from "../catalog/catalog.ts";
import type { CompiledVersion, Path } from "../catalog/compiled-version.ts";
import { versionId } from "../catalog/versions.ts";
import type { Packed, QueueKey } from "../state/formats.ts";
import { readJournalRow } from "../state/journal.ts";
import type { Reading, Run } from "../state/run.ts";
import { narrowed } from "../state/values.ts";
import { shortHash } from "../storage/keys.ts";

/** How a run begins, which is all that its key may read. */
export interface Beginning {
  triggers: readonly string[];
  outputs: JsonObject;
  key?: string | null;
  metadata?: JsonObject;
}

const LONGEST_SHOWN = 200;
/** A run's trigger is its first step, and little can be written to its journal before that. */
const FIRST_JOURNAL_ROWS = 4;

const compiledKeys = new WeakMap<CompiledVersion, { value: CompiledValue; paths: Path[] }>();

function publishedKey(read: Reading, { id, version: number, settings }: PipelineEntry) {
  const written = settings.concurrency?.key;
  if (written === undefined) return undefined;
  const version = read.version(versionId(id, number));
  let compiled = compiledKeys.get(version);
  if (!compiled) {
    const names = new Set(version.nodes.keys());
    const paths = analyzeTemplate(written, { names }).references.map(({ path }) => path);
    compiled = { value: compileValue(written, { names }), paths };
    compiledKeys.set(version, compiled);
  }
  return { ...compiled, version };
}

/** Runs whose key is missing or cannot be worked out share one, so the limit still holds among them. */
export function keyOf(read: Reading, entry: PipelineEntry, beginning: Beginning): QueueKey | undefined {
  const published = publishedKey(read, entry);
  if (!published) return undefined;
  const { value, version } = published;
  const { triggers, outputs, key = null, metadata = {} } = beginning;
  // A run of another version may have begun at a trigger that has since been renamed.
  const own = triggers.some((node) => version.triggers.includes(node)) ? triggers : version.triggers;
  const readName = (name: string) =>
    own.includes(name) ? outputs : name === "run" ? { pipeline: entry.id, key, metadata } : undefined;
  // It may be evaluated several times for one run, and must give the same each time.
  const scope = { read: readName, now: read.now, random: () => 0, calendars: read.catalog.calendars };
  let found: Json = null;
  try {
    found = readsEnv(value.roots, version.nodes)
      ? evaluateWithEnv(value, scope, read.catalog.envValues)
      : value.evaluate(scope);
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
  }
  const text = found === null ? "" : typeof found === "string" ? found : JSON.stringify(found);
  const hash = shortHash(text);
  // It may be a caller's credential, which a reply can hide only if it is whole.
  return { hash, shown: text.length > LONGEST_SHOWN ? `#${hash}` : text };
}

const journalOf = ({ id }: Pick<Run, "id">) => ({ prefix: `${id}-`, lock: id });

export function wantKeyOfRun(read: Reading, runId: string): void {
  read.table("journal").wantRange(journalOf({ id: runId }), FIRST_JOURNAL_ROWS);
}

function firstStep(read: Reading, run: Run): { triggers: string[]; outputs?: Packed } {
  const atTriggers = run.state.ready.flatMap((branch) =>
    branch.at === "node" && run.version.triggers.includes(branch.node) ? branch : [],
  );
  if (atTriggers[0]) return { triggers: atTriggers.map(({ node }) => node), outputs: atTriggers[0].outputs };
  const rows = read.table("journal").list(journalOf(run), FIRST_JOURNAL_ROWS);
  const step = rows.flatMap((row) => readJournalRow(row).entries).find(({ kind }) => kind === "step");
  return { triggers: step?.node ? [step.node] : [], outputs: step?.output };
}

/** The key that a run which began earlier has under the published setting. */
export function keyOfRun(read: Reading, entry: PipelineEntry, run: Run): QueueKey | undefined {
  const paths = publishedKey(read, entry)?.paths;
  if (!paths) return undefined;
  const { triggers, outputs = [{}] } = firstStep(read, run);
  const { key, metadata } = run.body;
  const found = keyOf(read, entry, {
    triggers,
    outputs: read.values.unpack(narrowed(outputs, paths, 1)),
    key,
    metadata,
  });
  // The field that the key reads may have been renamed since the run began.
  return found?.shown === "" ? (run.body.queueKey ?? found) : found;
}
