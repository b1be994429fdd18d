/**
 * The rename command, as pure functions. `planRename` checks a rename and works out what is declared after it. Its
 * `follow` then rewrites any one file, whether that file declares the name or only uses it.
 */
import { hasExpression } from "@signalbox/expressions";
import {
  BUILT_IN_SIGNALS,
  BUILT_IN_TYPES,
  type Declarations,
  Fault,
  type ModelDeclaration,
  notFound,
  ownField,
  type PipelineFile,
  type SignalDeclaration,
  withRecordedRenames,
} from "@signalbox/model";
import type { Rename } from "@signalbox/model/api";
import type { NodeRegistry } from "../definition.ts";
import { declarationsWith } from "../graph/declarations.ts";
import { signalUses } from "../graph/facts.ts";
import { type DeclarationRename, retyped, withDeclarationRenamed } from "./declared-names.ts";
import { type NameInFile, namesAround } from "./declaring.ts";
import { type Followed, followField } from "./field-names.ts";
import { nodeNameFault } from "./names.ts";
import { aimOf, isTakenBy, reaimed, withNodesRenamed } from "./node-names.ts";

export interface RenamePlan {
  /** The signals and Models that are new or changed. */
  signals?: [string, SignalDeclaration][];
  models?: [string, ModelDeclaration][];
  /** Nodes that do not change stay the same objects, in the same order. */
  follow(pipelineId: string, file: PipelineFile): Followed;
}

/** What the manual calls each kind of name. */
export const RENAMED_THINGS: Record<Rename["kind"], string> = {
  node: "node",
  parameter: "parameter",
  return: "returned field",
  variable: "variable",
  label: "label",
  field: "signal's field",
  signal: "signal",
  model: "Model",
};

function requireRenamable({ kind, from, to }: Rename, names: string[]): void {
  if (!names.includes(from)) throw notFound(RENAMED_THINGS[kind], from);
  if (names.includes(to)) throw new Fault("name-taken", `There is already a ${RENAMED_THINGS[kind]} "${to}".`, 409);
}

function requireOwn(signal: string): void {
  if (BUILT_IN_SIGNALS.has(signal)) throw new Fault("built-in-signal", `The signal "${signal}" is built in.`);
}

/** A file that does not use the name gets no record of the rename, and so has nothing new to publish. */
function recorded(before: PipelineFile, followed: Followed): Followed {
  const isChanged =
    followed.file.settings !== before.settings ||
    followed.file.nodes.some((node, index) => node !== before.nodes[index]);
  return isChanged ? { ...followed, file: withRecordedRenames(followed.file, followed.places) } : followed;
}

function planNode(rename: NameInFile, home: PipelineFile, { published }: Declarations, registry: NodeRegistry) {
  const { pipeline, from, to } = rename;
  const fault = nodeNameFault(home, from, to);
  if (fault) throw new Fault("invalid-name", fault);
  requireRenamable(
    rename,
    home.nodes.map(({ id }) => id),
  );
  const follow: RenamePlan["follow"] = (id, file) => {
    if (id === pipeline) {
      const renamed = withNodesRenamed(file, new Map([[from, to]]), pipeline, registry);
      return recorded(file, { file: renamed, toCheck: [], places: [{ from, to }] });
    }
    const toCheck: Followed["toCheck"] = [];
    const nodes = file.nodes.map((node) => {
      const { config = {} } = node;
      if (config.node !== from || aimOf(node, pipeline, home.nodes, registry) === undefined) return node;
      const others = [...(published ?? [])].filter(([other, { archived }]) => other !== pipeline && !archived);
      const uses = [...signalUses(file, registry), ...others.flatMap(([, { uses }]) => uses)];
      if (config.pipeline || !isTakenBy(uses, config)) return reaimed(node, to);
      const message = `Its "Only to node" also reaches another pipeline's "${from}", so it stays, and will not reach "${to}".`;
      toCheck.push({ node: node.id, message });
      return node;
    });
    return { file: { ...file, nodes }, toCheck, places: [] };
  };
  return { follow };
}

function planNameInFile(rename: NameInFile, home: PipelineFile, declarations: Declarations, registry: NodeRegistry) {
  const { pipeline, kind, from, to } = rename;
  const around = namesAround(home, rename, registry);
  requireRenamable(
    rename,
    around.map(({ name }) => name),
  );
  const places = around.filter(({ name }) => name === from);
  if (kind === "label" && (places.length > 1 || [from, to].some(hasExpression)))
    throw new Fault("not-renamable", "Only a label that is plain text, and is one row's alone, can be renamed.");
  const renamed = new Map(places.map((place) => [place.node, place.renamed(to)]));
  const declared = { ...home, nodes: home.nodes.map((node) => renamed.get(node) ?? node) };
  const withHome = (file: PipelineFile) => declarationsWith(declarations, [[pipeline, file]], registry);
  const [before, after] = [withHome(home), withHome(declared)];
  const owner =
    kind === "variable" ? ["vars"] : kind === "parameter" ? [`${places[0]?.node.id}`, "payload"] : undefined;
  const follow: RenamePlan["follow"] = (id, file) => {
    const isHome = id === pipeline;
    if (!isHome && (kind === "variable" || kind === "label")) return { file, toCheck: [], places: [] };
    const followed = followField(
      { file, declarations: before },
      { file: isHome ? declared : file, declarations: after },
      { from, to, owner: isHome ? owner : undefined },
      registry,
    );
    return recorded(file, followed);
  };
  return { follow };
}

function planField(rename: Rename & { signal: string }, before: Declarations, registry: NodeRegistry): RenamePlan {
  const { signal, from, to } = rename;
  const declaration = before.signals.get(signal);
  requireOwn(signal);
  if (!declaration) throw notFound("signal", signal);
  requireRenamable(
    rename,
    declaration.params.map(({ name }) => name),
  );
  const renamed = (old: SignalDeclaration) => ({
    ...old,
    params: old.params.map((param) => (param.name === from ? { ...param, name: to } : param)),
  });
  const after = { ...before, signals: new Map(before.signals).set(signal, renamed(declaration)) };
  return {
    signals: [[signal, renamed(declaration)]],
    follow(_id, file) {
      if (!signalUses(file, registry).some((use) => use.signal === signal)) return { file, toCheck: [], places: [] };
      const carried = ownField(file.signals, signal);
      const declared = carried ? { ...file, signals: { ...file.signals, [signal]: renamed(carried) } } : file;
      const sides = [
        { file, declarations: before },
        { file: declared, declarations: after },
      ] as const;
      return recorded(file, followField(...sides, { from, to }, registry));
    },
  };
}

function planDeclaration(rename: DeclarationRename, { signals, models }: Declarations, registry: NodeRegistry) {
  const { kind, from, to } = rename;
  const follow: RenamePlan["follow"] = (_id, file) => ({
    file: withDeclarationRenamed(file, rename, registry),
    toCheck: [],
    places: [],
  });
  requireRenamable(rename, [...(kind === "signal" ? signals : models).keys()]);
  if (kind === "signal") {
    for (const name of [from, to]) requireOwn(name);
    return { follow, signals: [[to, signals.get(from)]] } as RenamePlan;
  }
  if (BUILT_IN_TYPES.some((type) => type === to))
    throw new Fault("reserved-name", `"${to}" is a built-in type, so no Model can have that name.`);
  const retypedSignals = [...signals]
    .filter(([, { params }]) => params.some(({ type }) => type === from))
    .map(([name, signal]) => [name, { ...signal, params: signal.params.map((param) => retyped(param, rename)) }]);
  return { follow, signals: retypedSignals, models: [[to, models.get(from)]] } as RenamePlan;
}

/** `home` is the draft of the rename's `pipeline`, if it has one. Throws a Fault if the rename cannot be made. */
export function planRename(
  rename: Rename,
  home: PipelineFile | undefined,
  declarations: Declarations,
  registry: NodeRegistry,
): RenamePlan {
  if (rename.kind === "field") return planField(rename, declarations, registry);
  if (!("pipeline" in rename)) return planDeclaration(rename, declarations, registry);
  if (!home) throw notFound("pipeline", rename.pipeline);
  return (rename.kind === "node" ? planNode : planNameInFile)(rename, home, declarations, registry);
}

/** The nodes of a file that read a name, which are those that would follow a rename of it. */
export function readersOf(
  file: PipelineFile,
  name: Omit<NameInFile, "to">,
  declarations: Declarations,
  registry: NodeRegistry,
): string[] {
  // No real name holds a control character.
  const rename = { ...name, to: "\0" } as NameInFile;
  const declaring = new Set(namesAround(file, rename, registry).map(({ node }) => node));
  const { nodes } = planRename(rename, file, declarations, registry).follow(name.pipeline, file).file;
  return file.nodes.flatMap((node, index) =>
    node.config === nodes[index]?.config || declaring.has(node) ? [] : node.id,
  );
}
