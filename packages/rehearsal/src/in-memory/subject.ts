import { type CompiledNode, closure } from "@signalbox/engine";
import { hasExpression } from "@signalbox/expressions";
import type { Declarations, JsonObject, PipelineFile, PipelineNode } from "@signalbox/model";
import type { Calendar } from "@signalbox/model/calendar";
import { fileDeclarations, type NodeRegistry, pipelineCalls, signalUses, signatureOf } from "@signalbox/nodes";
import standIn from "./stand-in.pipeline.json" with { type: "json" };

/** The pipeline to rehearse, and those that its emits and calls may reach. */
export interface Subject {
  id: string;
  file: PipelineFile;
  others?: ReadonlyMap<string, PipelineFile>;
  /** What the server has declared, which counts before the files' own. */
  declarations?: Declarations;
  /** The server's environment values, of which a new test copies those that it needs. */
  env?: JsonObject;
  /** The same for the server's calendars. */
  calendars?: ReadonlyMap<string, Calendar>;
  registry: NodeRegistry;
}

export const everyFile = ({ id, file, others = new Map() }: Subject): Map<string, PipelineFile> =>
  new Map([[id, file], ...[...others].filter(([other]) => other !== id)]);

export function declarationsOf(subject: Subject): Declarations {
  const { declarations = { signals: new Map(), models: new Map() } } = subject;
  return [...everyFile(subject).values()].reduce((known, file) => fileDeclarations(file, known), declarations);
}

export const signalsWithRole = (file: PipelineFile, registry: NodeRegistry, ...roles: string[]): string[] =>
  signalUses(file, registry).flatMap(({ signal, role }) => (roles.includes(role) ? signal : []));

/** As written, so possibly expressions. */
export const calledBy = (file: PipelineFile, registry: NodeRegistry): string[] =>
  pipelineCalls(file, registry).map(({ pipeline }) => pipeline);

/** A folder's files are asked about once for each of its pipelines. */
const startingSignals = new WeakMap<PipelineFile, string[]>();

function startsOn(file: PipelineFile, registry: NodeRegistry): string[] {
  if (!startingSignals.has(file)) startingSignals.set(file, signalsWithRole(file, registry, "start", "session"));
  return startingSignals.get(file) as string[];
}

/** The rehearsed pipeline and those that it can start, directly or through others. */
export function filesInPlay(subject: Subject): Map<string, PipelineFile> {
  const { registry } = subject;
  const files = [...everyFile(subject)];
  return new Map(
    closure(files.slice(0, 1), ([, file]) => {
      const emitted = signalsWithRole(file, registry, "emit");
      const called = calledBy(file, registry);
      const callsAny = called.some(hasExpression);
      return files.filter(
        ([id, other]) =>
          called.includes(id) ||
          (callsAny && signatureOf(other, registry)) ||
          startsOn(other, registry).some((signal) => emitted.includes(signal)),
      );
    }),
  );
}

/** Plays a pipeline that is called but not given. It is one outside call, so it can take any time and end either way. */
export const STAND_IN = standIn as PipelineFile;

const STAND_IN_CALL = JSON.stringify(STAND_IN.nodes[1]);

/** That call can stand for one that changes something outside. */
export const withEffectsIfStandIn = (node: CompiledNode, written: PipelineNode): CompiledNode =>
  JSON.stringify(written) === STAND_IN_CALL ? { ...node, definition: { ...node.definition, hasEffects: true } } : node;

/** The id of the stand-in for a pipeline whose id is worked out from unknown data. */
export const ANY_PIPELINE = "another-pipeline";

export function standInIds(files: ReadonlyMap<string, PipelineFile>, registry: NodeRegistry): Set<string> {
  const called = [...files.values()]
    .flatMap((file) => calledBy(file, registry))
    .map((id) => (hasExpression(id) ? ANY_PIPELINE : id));
  return new Set(called.filter((id) => !files.has(id)));
}
