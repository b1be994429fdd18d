/* The fields of a call that read secrets. They are evaluated for each try, from what was kept when the call began. */
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { hasExpression } from "@signalbox/expressions";
import { asObject, ENV, type Json, type JsonObject, ownField } from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
import { type CompiledConfig, evaluateWithEnv, readsEnv, valueAt, withValueAt } from "@signalbox/nodes";
import type { CompiledNode, Path } from "../catalog/compiled-version.ts";
import type { Packed, SecretScope, SecretScopes } from "../state/formats.ts";
import type { Frame, Reading, Run } from "../state/run.ts";
import { neededEnv, neededValue, unlessFault } from "./scope.ts";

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

export const scopesIn = <Value>(scopes: SecretScopes<Value> | undefined): SecretScope<Value>[] => [scopes ?? []].flat();

export type OpenScope = SecretScope<JsonObject> & { now: number };

export const unpackScopes = (read: Reading, scopes: SecretScopes | undefined, since: number): OpenScope[] =>
  scopesIn(scopes).map((scope) => ({
    ...withValues(scope, (one) => read.values.unpack(one)),
    now: scope.now ?? since,
  }));

/** What the texts of one call are evaluated with, beside their scopes. */
export interface Filling {
  run: Run;
  node: CompiledNode;
  secrets: JsonObject;
  calendars: Calendars;
}

/** It counts its draws in `scope`. */
function evaluate({ run, secrets, calendars }: Filling, config: CompiledConfig, scope: OpenScope): JsonObject {
  const { values, seed, now } = scope;
  const read = (name: string) => (name === "secrets" ? secrets : ownField(values, name));
  function random(): number {
    scope.drawn = (scope.drawn ?? 0) + 1;
    return new DataView(sha256(utf8ToBytes(`${seed} ${scope.drawn - 1}`)).buffer).getUint32(0) / 2 ** 32;
  }
  return readsEnv(config.roots, run.version.nodes)
    ? evaluateWithEnv(config, { read, now, random, calendars }, values[ENV] ?? {})
    : config.evaluate({ read, now, random, calendars });
}

/** One text of the fields that read secrets. It is compiled in its place, which decides how it is escaped. */
function textAt(filling: Filling, path: Path) {
  const { written, compile } = filling.node.withheld as NonNullable<CompiledNode["withheld"]>;
  const text = valueAt(written, path) as string;
  const config = compile(withValueAt({}, path, text) as JsonObject);
  const alone = path.map((step) => (typeof step === "number" ? 0 : step));
  return { text, config, valueIn: (scope: OpenScope) => valueAt(evaluate(filling, config, scope), alone) ?? null };
}

export function withSecrets(filling: Filling, input: JsonObject, scopes: OpenScope[]): JsonObject {
  const [{ withheld }, [first]] = [filling.node, scopes];
  if (withheld && first && !first.path) return { ...input, ...evaluate(filling, withheld.config, { ...first }) };
  return scopes.reduce(
    (config, { path = [], ...scope }) => withValueAt(config, path, textAt(filling, path).valueIn(scope)) as JsonObject,
    input,
  );
}

export interface SecretPart {
  path: Path;
  text: string;
  /** What it alone is evaluated with. */
  scope: OpenScope;
  readsSecrets: boolean;
  /** Nothing, if it fails. */
  value: Json | undefined;
}

function pathsOfTexts(value: Json | undefined): Path[] {
  if (typeof value === "string") return hasExpression(value) ? [[]] : [];
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(asObject(value));
  return parts.flatMap(([step, part]) => pathsOfTexts(part).map((path) => [step, ...path]));
}

/** The texts that these scopes are for, each by itself. */
export const secretParts = (filling: Filling, scopes: OpenScope[]): SecretPart[] =>
  scopes.flatMap(({ ...shared }) =>
    (shared.path ? [shared.path] : pathsOfTexts(filling.node.withheld?.written)).map((path) => {
      const { text, config, valueIn } = textAt(filling, path);
      const values = Object.fromEntries(Object.entries(shared.values).filter(([name]) => config.roots.includes(name)));
      const scope = { ...shared, values, path };
      return {
        path,
        text,
        scope,
        readsSecrets: config.roots.includes("secrets"),
        value: unlessFault(() => valueIn(shared)),
      };
    }),
  );

/** Enough to tell whether two texts would give the same, without the secrets themselves. */
export const secretStandIns = (paths: Path[]): JsonObject =>
  Object.fromEntries(paths.flatMap(([root, name]) => (root === "secrets" ? [[name, `<${name}>`]] : [])));
