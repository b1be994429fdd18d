import type { Reader } from "@signalbox/engine";
import { analyzeTemplate } from "@signalbox/expressions";
import type { JournalEntry, JsonObject, PipelineNode } from "@signalbox/model";
import { NODE_DEFINITIONS, templatesIn } from "@signalbox/nodes";
import { Mask } from "./mask.ts";
import { isDistinctive, maskCredentials, maskOutputs, type SecretSet, withParts } from "./secret-use.ts";
import type { Vault } from "./vault.ts";

/** Undefined for a node that has no dealings with secrets. */
function hiderOf({ type, config = {} }: PipelineNode, secrets: SecretSet) {
  const definition = NODE_DEFINITIONS.get(type);
  if (!definition?.readsSecrets) return undefined;
  const names = templatesIn(definition.fields, config)
    .flatMap(({ text }) => analyzeTemplate(text).references)
    .flatMap(({ path }) => (path[0] === "secrets" ? [path[1]] : []));
  // A name that is computed could be any.
  const read = Object.entries(secrets.readable).filter(([name]) => names.includes(name) || names.includes(undefined));
  const mask = new Mask(
    read.flatMap(([, secret]) => withParts(secret)),
    (text) => secrets.has(text) && isDistinctive(text),
  );
  const isSecret = (text: string) => secrets.has(text);
  return (outputs: JsonObject) => maskOutputs(maskCredentials(outputs, isSecret), mask);
}

/** Hides, in what a step brought in from outside, the secrets that the run's data keeps as they came. */
export async function hideInJournal(
  entries: JournalEntry[],
  { runId, read, vault }: { runId: string; read: Reader; vault: Vault },
): Promise<JournalEntry[]> {
  if (!entries.some(({ output }) => output)) return entries;
  const { set } = await vault.open();
  if (set.values.size === 0) return entries;
  const shown = new Set(entries.map(({ node }) => node));
  const nodes = (await read.fileOfRun(runId))?.nodes.filter(({ id }) => shown.has(id)) ?? [];
  const hiders = new Map<string | null, ReturnType<typeof hiderOf>>(nodes.map((node) => [node.id, hiderOf(node, set)]));
  return entries.map((entry) => {
    const hide = hiders.get(entry.node);
    return hide && entry.output ? { ...entry, output: hide(entry.output) } : entry;
  });
}
