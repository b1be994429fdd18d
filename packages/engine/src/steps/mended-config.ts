/* What a move, or a variable that was changed by hand, makes of the config of a step that has failed. */
import { analyzeTemplate, compileValue, type Scope } from "@signalbox/expressions";
import { asObject, Fault, isJsonObject, type Json, type JsonObject, nameAfter, ownField } from "@signalbox/model";
import { asText } from "@signalbox/nodes";
import { type CompiledNode, type CompiledVersion, type Path, textsIn } from "../catalog/compiled-version.ts";
import { fieldRenamer } from "../catalog/crossing.ts";
import { respelled } from "../catalog/former-config.ts";
import { versionId } from "../catalog/versions.ts";
import { lastEditOf, valuesBeforeEdits } from "../state/edits.ts";
import type { Packed, Provenance, SecretScope } from "../state/formats.ts";
import { isSame } from "../state/patch.ts";
import type { Frame, Frozen, Reading, Run } from "../state/run.ts";
import { reworkedInput } from "./rework.ts";
import { evaluateIn } from "./scope.ts";
import { fieldsWithSecrets, scopeForSecrets, secretStandIns, unpackScope } from "./secret-fields.ts";

type Begun = Frozen<Provenance & { node: string }>;
type FailedStep = Begun & { input?: Packed; since?: number; repeat?: { scope?: SecretScope } };

export interface Mended {
  input: JsonObject;
  scope?: SecretScope;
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

export function unlessFault<Result>(workOut: () => Result): Result | undefined {
  try {
    return workOut();
  } catch (thrown) {
    if (thrown instanceof Fault) return undefined;
    throw thrown;
  }
}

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

/** What the fields with secrets read now: what they read before, under today's names, but for the `edited` variables. */
function carriedOver(read: Reading, run: Run, failed: FailedStep, fresh: SecretScope, edited?: string[]): SecretScope {
  const kept = failed.repeat?.scope;
  const rename = fieldRenamer(versionOf(read, run, failed), run.version);
  const values = { ...fresh.values };
  for (const [formerName, packed] of Object.entries(kept?.values ?? {})) {
    const name = nameAfter(movesSince(run, failed), formerName) ?? "";
    const now = ownField(values, name);
    // Of its large values, only those were kept that the fields read then.
    if (!now || (edited && packed[1])) continue;
    const [before, current] = [read.values.unpack(packed), read.values.unpack(now)];
    const byHand = Object.entries(current).filter(([field]) => name === "vars" && edited?.includes(field));
    const renamed = rename?.(formerName, before) ?? before;
    values[name] = [edited ? { ...current, ...renamed, ...Object.fromEntries(byHand) } : renamed];
  }
  return { ...(kept ?? fresh), values };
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

const without = (config: JsonObject, { withheld }: CompiledNode) =>
  Object.fromEntries(Object.entries(config).filter(([name]) => !ownField(withheld?.written, name)));
const secretPartOf = (config: JsonObject, { withheld }: CompiledNode) =>
  Object.fromEntries(Object.entries(config).filter(([name]) => ownField(withheld?.written, name)));

/** Only the parts that have been changed are worked out again. It can throw a `Fault`. */
export function mendedConfig(read: Reading, run: Run, frame: Frame, failed: FailedStep): Mended {
  const [former, node] = [nodeOfCall(read, run, failed), run.version.node(failed.node)];
  const moves = movesSince(run, failed);
  const names = moves.flatMap(({ nodes }) => Object.keys(nodes)).map((name) => [name, nameAfter(moves, name)] as const);
  const formerConfig = respelled(
    former.written,
    node.written,
    { from: versionOf(read, run, failed), to: run.version },
    names,
  );
  const replaced = valuesBeforeEdits(read, run, failed.editsSeen);
  const isStale = changedByEdits(read, run, frame, replaced);
  const [stored, since] = [without(read.values.unpack(failed.input ?? [{}]), former), failed.since ?? read.now];
  const plain = reworkedInput(read, run, frame, {
    node,
    formerConfig: without(formerConfig, former),
    input: stored,
    since,
    fields: Object.keys({ ...former.written, ...node.written }),
    isStale,
  });

  const secretPart = node.withheld?.written ?? {};
  const isSecretPartChanged = !isSame(secretPartOf(formerConfig, former), secretPart) || isStale(secretPart);
  const fresh = scopeForSecrets(read, { run, frame, node, since });
  const scope = fresh && carriedOver(read, run, failed, fresh, isSecretPartChanged ? Object.keys(replaced) : undefined);
  const requestWith = (of: CompiledNode, config: JsonObject, own: SecretScope | undefined) => {
    const filled = isSecretPartChanged
      ? fieldsWithSecrets(run, of, unpackScope(read, own, since), secretStandIns(of.paths), read.catalog.calendars)
      : secretPart;
    return requestOf(of, { ...config, ...filled });
  };
  const isSameRequest = !!unlessFault(
    () => requestWith(former, stored, failed.repeat?.scope) === requestWith(node, plain, scope),
  );
  return { input: { ...plain, ...secretPart }, scope, isSameRequest };
}
