import type { Reader } from "@signalbox/engine";
import { analyzeTemplate } from "@signalbox/expressions";
import { type JournalEntry, type JsonObject, movesAfter, type PipelineNode } from "@signalbox/model";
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
  const { pipeline, version: present, moves } = (await read.versionsOfRun(runId)) ?? {};
  const versionOf = ({ seq }: JournalEntry) => movesAfter(moves, seq)[0]?.from ?? present;
  const shown = new Set(entries.map(({ node }) => node));
  const hiders = new Map<string, ReturnType<typeof hiderOf>>();
  // Each step read the secrets that its node named in the version that the run was on then.
  for (const version of new Set(entries.map(versionOf))) {
    const file = pipeline && version ? (await read.version(pipeline, version))?.file : await read.fileOfRun(runId);
    for (const node of file?.nodes ?? [])
      if (shown.has(node.id)) hiders.set(`${version} ${node.id}`, hiderOf(node, set));
  }
  const hidden: JournalEntry[] = [];
  for (const entry of entries) {
    const hide = hiders.get(`${versionOf(entry)} ${entry.node}`);
    hidden.push(hide && entry.output ? { ...entry, output: await hide(entry.output) } : entry);
  }
  return hidden;
}
