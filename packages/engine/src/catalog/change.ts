import {
  BUILT_IN_SIGNALS,
  BUILT_IN_TYPES,
  type Declarations,
  Fault,
  type ModelDeclaration,
  notFound,
  overlaid,
  type PipelineFile,
  type SignalDeclaration,
} from "@signalbox/model";
import { type NodeRegistry, refuseProblems, signalUses } from "@signalbox/nodes";
import type { Catalog, PipelineEntry } from "./catalog.ts";
import { entryOf, nextEntry } from "./entry.ts";

/** Changes to the catalog that are made together, by name or id. Null deletes. */
export interface CatalogChange {
  signals?: ReadonlyMap<string, SignalDeclaration | null>;
  models?: ReadonlyMap<string, ModelDeclaration | null>;
  /** Each becomes its pipeline's next version. */
  files?: ReadonlyMap<string, PipelineFile>;
  archived?: ReadonlyMap<string, boolean>;
}

/** The change, with the signals and Models that these files bring and that nobody has declared. */
export function withDeclarationsOf(
  files: PipelineFile[],
  change: CatalogChange,
  catalog: Catalog,
  registry: NodeRegistry,
): CatalogChange {
  const [signals, models] = [new Map(change.signals), new Map(change.models)];
  const bring = <Item>(into: Map<string, Item | null>, declared: ReadonlyMap<string, Item>, own: [string, Item][]) => {
    for (const [name, item] of own) if (!into.has(name) && !declared.has(name)) into.set(name, item);
  };
  for (const file of files) {
    bring(signals, catalog.signals, Object.entries(file.signals ?? {}));
    bring(models, catalog.models, Object.entries(file.models ?? {}));
  }
  // A file that only names a signal gives way to one that declares it.
  const named = files.flatMap((file) => signalUses(file, registry));
  bring(
    signals,
    catalog.signals,
    named.map(({ signal }): [string, SignalDeclaration] => [signal, { params: [] }]),
  );
  return { ...change, signals, models };
}

/** The signals and Models as they are once the change is made. */
export const declaredAfter = (catalog: Catalog, { signals, models }: CatalogChange): Declarations => ({
  signals: overlaid(catalog.signals, signals),
  models: overlaid(catalog.models, models),
  published: catalog.published,
});

const isBuiltInType = (type: string) => (BUILT_IN_TYPES as readonly string[]).includes(type);

export function refuseFaultyDeclarations(catalog: Catalog, change: CatalogChange): void {
  const { signals, models } = declaredAfter(catalog, change);
  for (const [name, declaration] of change.signals ?? []) {
    if (BUILT_IN_SIGNALS.has(name)) throw new Fault("built-in-signal", `The signal "${name}" is built in.`);
    if (!declaration && !catalog.signals.has(name)) throw notFound("signal", name);
    const unknown = declaration?.params.find(({ type }) => !isBuiltInType(type) && !models.has(type));
    if (!unknown) continue;
    const known = `A type is ${BUILT_IN_TYPES.join(", ")} or the name of a Model.`;
    throw new Fault("unknown-model", `The parameter "${unknown.name}" has the type "${unknown.type}". ${known}`);
  }
  for (const [name, declaration] of change.models ?? []) {
    if (isBuiltInType(name) && !catalog.models.has(name))
      throw new Fault("reserved-name", `"${name}" is a built-in type, so no Model can have that name.`);
    if (declaration) continue;
    if (!catalog.models.has(name)) throw notFound("Model", name);
    // A strict signal would otherwise stop checking that parameter, and nobody would know.
    const [user] = [...signals].find(([, { params }]) => params.some(({ type }) => type === name)) ?? [];
    if (user) throw new Fault("model-in-use", `The signal "${user}" has a parameter of this Model. Change that first.`);
  }
}

/** The entries that the change replaces, as they will be. */
export function entriesAfter(catalog: Catalog, change: CatalogChange, registry: NodeRegistry) {
  const entries = new Map<string, PipelineEntry>();
  for (const [id, archived] of change.archived ?? []) entries.set(id, { ...entryOf(catalog, id), archived });
  for (const [id, file] of change.files ?? []) entries.set(id, nextEntry(entryOf(catalog, id), file, registry));
  return entries;
}

/** Webhooks and forms each have paths of their own. */
const PATHS = [
  { kind: "webhook", has: "listens at", of: ({ webhooks }: PipelineEntry) => webhooks },
  { kind: "form", has: "has a form at", of: ({ forms = [] }: PipelineEntry) => forms },
] as const;

export function refuseTakenPaths(catalog: Catalog, entries: ReadonlyMap<string, PipelineEntry>): void {
  const claimants = [...entries.values()].filter(({ archived }) => !archived);
  const problems = PATHS.flatMap(({ kind, has, of }) => {
    const owners = new Map<string, string>();
    const ownerAt = (path: string) => catalog.tiedTo(`${kind} ${path}`).find(({ id }) => !entries.has(id))?.id;
    return claimants.flatMap((entry) =>
      of(entry).flatMap(({ node, path }) => {
        const owner = owners.get(path) ?? ownerAt(path) ?? entry.id;
        owners.set(path, owner);
        const message = `The pipeline "${owner}" already ${has} the path "${path}".`;
        return owner === entry.id
          ? []
          : { pipeline: entry.id, code: `${kind}-path-taken`, node, field: "path", message };
      }),
    );
  });
  refuseProblems(problems, entries.size > 1);
}
