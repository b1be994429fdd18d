/* The fields of a call that read secrets. They are evaluated for each try, from what was kept when the call began. */
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { ENV, type JsonObject, ownField } from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
import { evaluateWithEnv, readsEnv } from "@signalbox/nodes";
import type { CompiledNode, Path } from "../catalog/compiled-version.ts";
import type { Packed, SecretScope } from "../state/formats.ts";
import type { Frame, Reading, Run } from "../state/run.ts";
import { neededEnv, neededValue } from "./scope.ts";

export function scopeForSecrets(
  read: Reading,
  { run, frame, node, since }: { run: Run; frame: Frame; node: CompiledNode; since: number },
): SecretScope | undefined {
  const { withheld, paths } = node;
  if (!withheld) return undefined;
  const stored = withheld.config.roots.map((name) => [name, neededValue(run, frame, name, paths)] as const);
  const values = Object.fromEntries(stored.filter((pair): pair is [string, Packed] => pair[1] !== undefined));
  if (readsEnv(withheld.config.roots, run.version.nodes)) values[ENV] = neededEnv(read, paths);
  return { values, seed: read.random(), now: since };
}

export function withValues<From, To>(
  scope: SecretScope<From>,
  change: (value: From, name: string) => To,
): SecretScope<To> {
  const entries = Object.entries(scope.values).map(([name, value]) => [name, change(value, name)]);
  return { ...scope, values: Object.fromEntries(entries) };
}

export type OpenScope = Required<SecretScope<JsonObject>>;

export const unpackScope = (read: Reading, scope: SecretScope | undefined, since: number): OpenScope | undefined =>
  scope && { ...withValues(scope, (value) => read.values.unpack(value)), now: scope.now ?? since };

function seededRandom(seed: number): () => number {
  let drawn = 0;
  return () => new DataView(sha256(utf8ToBytes(`${seed} ${drawn++}`)).buffer).getUint32(0) / 2 ** 32;
}

export function fieldsWithSecrets(
  run: Run,
  { withheld }: CompiledNode,
  scope: OpenScope | undefined,
  secrets: JsonObject,
  calendars: Calendars,
): JsonObject | undefined {
  if (!withheld || !scope) return undefined;
  const { values, seed, now } = scope;
  const read = (name: string) => (name === "secrets" ? secrets : ownField(values, name));
  const withSecrets = { read, now, random: seededRandom(seed), calendars };
  return readsEnv(withheld.config.roots, run.version.nodes)
    ? evaluateWithEnv(withheld.config, withSecrets, values[ENV] ?? {})
    : withheld.config.evaluate(withSecrets);
}

/** Enough to tell whether two fields would give the same, without the secrets themselves. */
export const secretStandIns = (paths: Path[]): JsonObject =>
  Object.fromEntries(paths.flatMap(([root, name]) => (root === "secrets" ? [[name, `<${name}>`]] : [])));
