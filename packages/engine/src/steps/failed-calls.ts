/*
 * A call that failed but may have taken effect is sent again as it was, under its idempotency key. Once its run has
 * moved, or its variables were changed by hand, it keeps that key only if the request is still the same.
 */

import { analyzeTemplate } from "@signalbox/expressions";
import { ENV, type Json, type JsonObject, nameAfter, ownField } from "@signalbox/model";
import { readsEnv } from "@signalbox/nodes";
import { type CompiledNode, textsIn } from "../catalog/compiled-version.ts";
import { withNewNames } from "../catalog/crossing.ts";
import { versionId } from "../catalog/versions.ts";
import type { CallPark, Packed, Provenance } from "../state/formats.ts";
import { isSame } from "../state/patch.ts";
import type { Frame, Frozen, Reading, Run } from "../state/run.ts";
import { reworkedInput } from "./rework.ts";
import { neededEnv, neededValue, storedValue } from "./scope.ts";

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

/** Those of these variables that a config reads. */
function variablesRead(written: Json, variables: string[]): string[] {
  if (variables.length === 0) return [];
  const references = [...textsIn(written)].flatMap((text) => analyzeTemplate(text).references);
  return variables.filter((name) =>
    references.some(({ path: [root, field] }) => root === "vars" && (field ?? name) === name),
  );
}

const without = (config: JsonObject, { withheld }: CompiledNode) =>
  Object.fromEntries(Object.entries(config).filter(([name]) => !ownField(withheld?.written, name)));

const changedSince = ({ state }: Run, { editsSeen = 0 }: Frozen<Provenance>) =>
  Object.entries(state.changedByHand ?? {}).flatMap(([name, edit]) => (edit > editsSeen ? name : []));

function movesSince(run: Run, began: CallPark["began"]) {
  const moves = (began && run.body.moves?.slice(began.move)) ?? [];
  const names = new Map(moves.flatMap(({ nodes }) => Object.keys(nodes)).map((name) => [name, nameAfter(moves, name)]));
  return { moves, names };
}

/** Whether a move, or a variable that was changed by hand, gives a step another config than it began with. */
export function hasConfigChanged(read: Reading, run: Run, node: string, step: Frozen<Provenance>): boolean {
  const former = nodeOfCall(read, run, { node, began: step.began }).written;
  const [before, now] = [withNewNames(former, movesSince(run, step.began).names), run.version.node(node).written];
  return !isSame(before, now) || variablesRead(now, changedSince(run, step)).length > 0;
}

/** What is to be sent for a call that failed, unless it is another request and begins anew. It can throw a `Fault`. */
export function callToRepeat(
  read: Reading,
  run: Run,
  frame: Frame,
  failed: Frozen<CallPark>,
): Frozen<CallPark> | undefined {
  const { began, since, repeat } = failed;
  const changed = changedSince(run, failed);
  // A tool call is what the model asked for, whatever has changed in its Agent since.
  if ((!began && changed.length === 0) || frame.loop?.toolCall) return failed;

  const [former, node] = [nodeOfCall(read, run, failed), run.version.node(failed.node)];
  const { moves, names } = movesSince(run, began);
  const stored = without(read.values.unpack(failed.input), former);
  const input = {
    ...reworkedInput(read, run, frame, {
      node,
      formerConfig: withNewNames(without(former.written, former), names),
      input: stored,
      since,
      fields: Object.keys({ ...former.written, ...node.written }),
      isStale: (written) => variablesRead(written, changed).length > 0,
    }),
    ...node.withheld?.written,
  };

  const before = { ...stored, ...withNewNames(former.withheld?.written ?? {}, names) };
  const { fields, notSent = [] } = node.definition;
  const sent = (config: JsonObject, name: string) => ownField(config, name) ?? ownField(fields, name)?.fallback;
  const differs = (name: string) => !notSent.includes(name) && !isSame(sent(before, name), sent(input, name));
  if (former.definition.sends !== node.definition.sends || Object.keys({ ...before, ...input }).some(differs))
    return undefined;

  const scope = repeat?.scope;
  const variable = (vars: Packed | undefined, name: string) => ownField(read.values.unpack(vars ?? [{}]), name);
  const hasChanged = (name: string) =>
    !isSame(variable(scope?.values.vars, name), variable(storedValue(run, frame, "vars"), name));
  if (scope && variablesRead(node.withheld?.written ?? null, changed).some(hasChanged)) return undefined;
  const kept = Object.entries(scope?.values ?? {}).map(([name, value]) => [nameAfter(moves, name) ?? "", value]);
  const values = { ...valuesForSecrets(read, run, frame, node), ...Object.fromEntries(kept) };
  return {
    ...failed,
    began: undefined,
    input: [input],
    repeat: repeat && { ...repeat, scope: scope && { ...scope, values } },
  };
}
