/*
 * A call that failed but may have taken effect is sent again as it was, under its idempotency key. Once its run has
 * moved, or its variables were changed by hand, it keeps that key only if the request is still the same.
 */

import { analyzeTemplate, compileValue, type Scope } from "@signalbox/expressions";
import { ENV, Fault, type Json, type JsonObject, nameAfter, ownField } from "@signalbox/model";
import { readsEnv } from "@signalbox/nodes";
import { type CompiledNode, type Path, textsIn } from "../catalog/compiled-version.ts";
import { withNewNames } from "../catalog/crossing.ts";
import { versionId } from "../catalog/versions.ts";
import { lastEditOf, valuesBeforeEdits } from "../state/edits.ts";
import type { CallPark, Packed, Provenance } from "../state/formats.ts";
import { isSame } from "../state/patch.ts";
import type { Frame, Frozen, Reading, Run } from "../state/run.ts";
import { reworkedInput } from "./rework.ts";
import { evaluateIn, neededEnv, neededValue } from "./scope.ts";

/** The node that a call was made from, in the version that its run had then. */
export function nodeOfCall(
  read: Reading,
  run: Run,
  { node, began }: Frozen<Pick<CallPark, "node" | "began">>,
): CompiledNode {
  const move = began && run.body.moves?.[began.move];
  return move ? read.version(versionId(run.row.pipeline, move.from)).node(began.node) : run.version.node(node);
}

/** What the fields that read secrets can read beside them. */
export function valuesForSecrets(
  read: Reading,
  run: Run,
  frame: Frame,
  { withheld, paths }: CompiledNode,
): Record<string, Packed> {
  const stored = (withheld?.config.roots ?? []).map((name) => [name, neededValue(run, frame, name, paths)] as const);
  const values = Object.fromEntries(stored.filter((pair): pair is [string, Packed] => pair[1] !== undefined));
  if (withheld && readsEnv(withheld.config.roots, run.version.nodes)) values[ENV] = neededEnv(read, paths);
  return values;
}

/**
 * Tells whether the edits made by hand since a step began have changed what a part of its config gives. The part is
 * evaluated with and without them, with the same time, chance and secrets, so that nothing else can make a difference.
 */
function changedByEdits(read: Reading, run: Run, frame: Frame, { editsSeen }: Frozen<Provenance>) {
  const replaced = valuesBeforeEdits(read, run, editsSeen);
  const names = new Set(run.version.nodes.keys());
  const isEdited = ([root, name]: Path) =>
    root === "vars" && Object.keys(replaced).some((edited) => edited === (name ?? edited));
  return (written: Json): boolean => {
    const paths = [...textsIn(written)].flatMap((text) => analyzeTemplate(text).references.map(({ path }) => path));
    if (!paths.some(isEdited)) return false;
    const secrets = Object.fromEntries(paths.flatMap(([root, name]) => (root === "secrets" ? [[name, name]] : [])));
    try {
      const part = compileValue(written, { names });
      const evaluate = (scope: Scope) => {
        const vars = scope.read("vars") as JsonObject;
        const given = (own: JsonObject) =>
          part.evaluate({ ...scope, random: () => 0, read: (name) => ownField(own, name) ?? scope.read(name) });
        return !isSame(given({ secrets, vars }), given({ secrets, vars: { ...vars, ...replaced } }));
      };
      return evaluateIn(read, { run, frame }, { roots: part.roots, evaluate }, paths);
    } catch (thrown) {
      if (thrown instanceof Fault) return true;
      throw thrown;
    }
  };
}

const without = (config: JsonObject, { withheld }: CompiledNode) =>
  Object.fromEntries(Object.entries(config).filter(([name]) => !ownField(withheld?.written, name)));

const movesSince = (run: Run, began: CallPark["began"]) => (began && run.body.moves?.slice(began.move)) ?? [];

const isUntouched = (run: Run, { began, editsSeen }: Frozen<Provenance>) => !began && editsSeen === lastEditOf(run);

/** A failed step's config as it is now, unless a move or an edit has made it ask for something else. It can throw a `Fault`. */
export function configIfSame(
  read: Reading,
  run: Run,
  frame: Frame,
  failed: Frozen<Provenance & { node: string; input?: Packed; since?: number }>,
): JsonObject | undefined {
  const stored = read.values.unpack(failed.input ?? [{}]);
  if (isUntouched(run, failed)) return stored;
  const [former, node] = [nodeOfCall(read, run, failed), run.version.node(failed.node)];
  const moves = movesSince(run, failed.began);
  const names = new Map(moves.flatMap(({ nodes }) => Object.keys(nodes)).map((name) => [name, nameAfter(moves, name)]));
  const isStale = changedByEdits(read, run, frame, failed);
  const input = {
    ...reworkedInput(read, run, frame, {
      node,
      formerConfig: withNewNames(without(former.written, former), names),
      input: without(stored, former),
      since: failed.since ?? read.now,
      fields: Object.keys({ ...former.written, ...node.written }),
      isStale,
    }),
    ...node.withheld?.written,
  };

  const before = { ...stored, ...withNewNames(former.withheld?.written ?? {}, names) };
  const { fields, notSent = [] } = node.definition;
  const sent = (config: JsonObject, name: string) => ownField(config, name) ?? ownField(fields, name)?.fallback;
  const differs = (name: string) => !notSent.includes(name) && !isSame(sent(before, name), sent(input, name));
  const isAnother =
    former.definition.sends !== node.definition.sends ||
    Object.keys({ ...before, ...input }).some(differs) ||
    isStale(node.withheld?.written ?? null);
  return isAnother ? undefined : input;
}

/** What is to be sent for a call that failed, unless it is another request and begins anew. It can throw a `Fault`. */
export function callToRepeat(
  read: Reading,
  run: Run,
  frame: Frame,
  failed: Frozen<CallPark>,
): Frozen<CallPark> | undefined {
  // A tool call is what the model asked for, whatever has changed in its Agent since.
  if (isUntouched(run, failed) || frame.loop?.toolCall) return failed;
  const input = configIfSame(read, run, frame, failed);
  if (!input) return undefined;
  const { repeat } = failed;
  const scope = repeat?.scope;
  const moves = movesSince(run, failed.began);
  const kept = Object.entries(scope?.values ?? {}).map(([name, value]) => [nameAfter(moves, name) ?? "", value]);
  const values = { ...valuesForSecrets(read, run, frame, run.version.node(failed.node)), ...Object.fromEntries(kept) };
  return {
    ...failed,
    began: undefined,
    input: [input],
    repeat: repeat && { ...repeat, scope: scope && { ...scope, values } },
  };
}
