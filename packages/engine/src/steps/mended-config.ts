/* What a move, or a variable that was changed by hand, makes of the config of a step that has failed. */
import { analyzeTemplate, compileValue, type Scope } from "@signalbox/expressions";
import { asObject, isJsonObject, type Json, type JsonObject, nameAfter, ownField } from "@signalbox/model";
import { asText, valueAt, withValueAt } from "@signalbox/nodes";
import { type CompiledNode, type CompiledVersion, type Path, textsIn } from "../catalog/compiled-version.ts";
import { fieldRenamer } from "../catalog/crossing.ts";
import { respelled } from "../catalog/former-config.ts";
import { versionId } from "../catalog/versions.ts";
import { lastEditOf, valuesBeforeEdits } from "../state/edits.ts";
import type { Packed, Provenance, SecretScopes } from "../state/formats.ts";
import { isSame } from "../state/patch.ts";
import type { Frame, Frozen, Reading, Run } from "../state/run.ts";
import { reworkedInput } from "./rework.ts";
import { evaluateIn, unlessFault } from "./scope.ts";
import {
  type OpenScope,
  type SecretPart,
  scopeForSecrets,
  secretParts,
  secretStandIns,
  unpackScopes,
  withValues,
} from "./secret-fields.ts";

type Begun = Frozen<Provenance & { node: string }>;
type FailedStep = Begun & { input?: Packed; since?: number; repeat?: { scope?: SecretScopes } };

export interface Mended {
  input: JsonObject;
  scope?: SecretScopes;
  /** It asks for the same as before, however that is written now. */
  isSameRequest: boolean;
}

export const isUntouched = (run: Run, { began, editsSeen }: Frozen<Provenance>): boolean =>
  !began && editsSeen === lastEditOf(run);

const movesSince = (run: Run, { began }: Begun) => (began && run.body.moves?.slice(began.move)) ?? [];

function versionOf(read: Reading, run: Run, step: Begun): CompiledVersion {
  const [move] = movesSince(run, step);
  return move ? read.version(versionId(run.row.pipeline, move.from)) : run.version;
}

/** The node that a call was made from, in the version that its run had then. */
export const nodeOfCall = (read: Reading, run: Run, call: Begun): CompiledNode =>
  versionOf(read, run, call).node(call.began?.node ?? call.node);

/**
 * Tells whether edits that `replaced` these variables have changed what a part of a config gives. The part is
 * evaluated with and without them, with the same time, chance and secrets, so that nothing else can make a difference.
 */
function changedByEdits(read: Reading, run: Run, frame: Frame, replaced: JsonObject) {
  const isEdited = ([root, name]: Path) =>
    root === "vars" && Object.keys(replaced).some((edited) => edited === (name ?? edited));
  function givesTheSame(written: Json, paths: Path[]): boolean {
    const [part, secrets] = [compileValue(written, { names: run.version.nodes }), secretStandIns(paths)];
    const evaluate = (scope: Scope) => {
      const vars = scope.read("vars") as JsonObject;
      const given = (own: JsonObject) =>
        part.evaluate({ ...scope, random: () => 0, read: (name) => ownField(own, name) ?? scope.read(name) });
      return isSame(given({ secrets, vars }), given({ secrets, vars: { ...vars, ...replaced } }));
    };
    return evaluateIn(read, { run, frame }, { roots: part.roots, evaluate }, paths);
  }
  return (written: Json): boolean => {
    const paths = [...textsIn(written)].flatMap((text) => analyzeTemplate(text).references.map(({ path }) => path));
    return paths.some(isEdited) && !unlessFault(() => givesTheSame(written, paths));
  };
}

function underNamesNow(read: Reading, run: Run, failed: FailedStep, scope: OpenScope): OpenScope {
  const rename = fieldRenamer(versionOf(read, run, failed), run.version);
  const values = Object.entries(scope.values).map(([name, value]) => [
    nameAfter(movesSince(run, failed), name) ?? "",
    rename?.(name, value) ?? value,
  ]);
  return { ...scope, values: Object.fromEntries(values) };
}

/** What a receiver could tell from another request. The order of fields is not among that. */
function requestOf({ definition: { fields, notSent = [], sends } }: CompiledNode, config: JsonObject): string {
  const sent = Object.entries(fields).flatMap(([name, { control, fallback }]) => {
    const value = ownField(config, name) ?? fallback ?? null;
    if (notSent.includes(name)) return [];
    if (control.kind !== "map" || !isJsonObject(value ?? {})) return [[name, value]];
    const entries = Object.entries(asObject(value)).flatMap(([key, one]) =>
      one === null ? [] : [[control.ignoresCase ? key.toLowerCase() : key, asText(one)]],
    );
    return [[name, Object.fromEntries(entries)]];
  });
  const others = Object.entries(config).filter(([name]) => !Object.hasOwn(fields, name) && !notSent.includes(name));
  const inOrder = (object: JsonObject) => Object.entries(object).sort(([one], [other]) => (one < other ? -1 : 1));
  return JSON.stringify([sends, Object.fromEntries([...sent, ...others])], (_, part) =>
    isJsonObject(part) ? Object.fromEntries(inOrder(part)) : part,
  );
}

/** A text that cannot be evaluated without the real secrets stands for its own value, as it is `written`. */
const withParts = (config: JsonObject, parts: SecretPart[], written: JsonObject) =>
  parts.reduce(
    (filled, { path, value = valueAt(written, path) }) => withValueAt(filled, path, value) as JsonObject,
    config,
  );

/** The part that had the same text: in the same place, or in one that the text has left. */
function formerPartOf({ path, text }: SecretPart, parts: SecretPart[], formerConfig: JsonObject, written: JsonObject) {
  const alike = parts.filter((part) => valueAt(formerConfig, part.path) === text);
  return (
    alike.find((part) => isSame([...part.path], [...path])) ??
    alike.find((part) => valueAt(written, part.path) !== text)
  );
}

/** Only the parts that have been changed are worked out again. It can throw a `Fault`. */
export function mendedConfig(read: Reading, run: Run, frame: Frame, failed: FailedStep): Mended {
  const [former, node] = [nodeOfCall(read, run, failed), run.version.node(failed.node)];
  const moves = movesSince(run, failed);
  const names = moves.flatMap(({ nodes }) => Object.keys(nodes)).map((name) => [name, nameAfter(moves, name)] as const);
  const versions = { from: versionOf(read, run, failed), to: run.version };
  const formerConfig = respelled(former.written, node.written, versions, names);
  const isStale = changedByEdits(read, run, frame, valuesBeforeEdits(read, run, failed.editsSeen));
  const since = failed.since ?? read.now;
  const partsOf = (of: CompiledNode, scopes: OpenScope[]) =>
    secretParts({ run, node: of, secrets: secretStandIns(of.paths), calendars: read.catalog.calendars }, scopes);

  // Stand-ins take the secrets' place, so that the fields which read them are merged and compared as any other.
  const formerParts = partsOf(former, unpackScopes(read, failed.repeat?.scope, since));
  const freshParts = partsOf(node, unpackScopes(read, scopeForSecrets(read, { run, frame, node, since }), since));
  const withheld = withParts(node.withheld?.written ?? {}, freshParts, node.written);
  const before = { ...withParts(read.values.unpack(failed.input ?? [{}]), formerParts, formerConfig) };
  // Nothing was kept of what they read, so they are worked out again in any case.
  for (const name in failed.repeat?.scope ? {} : former.withheld?.written)
    if (isSame(formerConfig[name], node.written[name])) before[name] = withheld[name] as Json;
    else delete before[name];
  const fields = Object.keys({ ...former.written, ...node.written });
  const merged = reworkedInput(read, run, frame, {
    node,
    formerConfig,
    input: before,
    since,
    fields,
    isStale,
    withheld,
  });

  const later = freshParts.filter(({ path, text, readsSecrets }) => readsSecrets || valueAt(merged, path) === text);
  const scopes = later.map((part): OpenScope => {
    const old = formerPartOf(part, formerParts, formerConfig, node.written)?.scope;
    if (!old) return part.scope;
    const { values } = isStale(part.text) ? part.scope : underNamesNow(read, run, failed, old);
    return { ...old, values, path: part.path };
  });
  return {
    input: withParts(
      merged,
      later.map((part) => ({ ...part, value: undefined })),
      node.written,
    ),
    scope: node.withheld && scopes.map((scope) => withValues(scope, (value): Packed => [value])),
    isSameRequest:
      requestOf(former, before) === requestOf(node, withParts(merged, partsOf(node, scopes), node.written)),
  };
}
