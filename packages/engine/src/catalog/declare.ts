import {
  BUILT_IN_SIGNALS,
  BUILT_IN_TYPES,
  Fault,
  type ModelDeclaration,
  notFound,
  type SignalDeclaration,
} from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { indexKey } from "../storage/keys.ts";
import type { CatalogBody, CatalogItems } from "./catalog.ts";

/** Plans a change to the catalog; null deletes. The batch that makes it runs alone. */
export function planCatalogChange<Kind extends keyof CatalogItems>(
  batch: Batch,
  kind: Kind,
  name: string,
): (item: CatalogItems[Kind] | null) => void {
  const id = `${kind} ${indexKey(name)}`;
  batch.table("catalog").want(id, null);
  return (item) => {
    const body: CatalogBody | null = item && { kind, name, item };
    batch.table("catalog").put({ id, revision: batch.catalog.revision + 1, body: body && JSON.stringify(body) });
  };
}

const isBuiltInType = (type: string) => (BUILT_IN_TYPES as readonly string[]).includes(type);

export function declareSignal(batch: Batch, name: string, declaration: SignalDeclaration | null): void {
  const { signals, models } = batch.catalog;
  if (BUILT_IN_SIGNALS.has(name)) throw new Fault("built-in-signal", `The signal "${name}" is built in.`);
  if (!declaration && !signals.has(name)) throw notFound("signal", name);
  const unknown = declaration?.params.find(({ type }) => !isBuiltInType(type) && !models.has(type));
  if (unknown) {
    const known = `${BUILT_IN_TYPES.join(", ")} or the name of a Model`;
    throw new Fault(
      "unknown-model",
      `The parameter "${unknown.name}" has the type "${unknown.type}". A type is ${known}.`,
    );
  }
  const change = planCatalogChange(batch, "signal", name);
  batch.loader.awaitAnswers();
  change(declaration);
}

export function declareModel(batch: Batch, name: string, declaration: ModelDeclaration | null): void {
  const { signals, models } = batch.catalog;
  if (isBuiltInType(name))
    throw new Fault("reserved-name", `"${name}" is a built-in type, so no Model can have that name.`);
  if (!declaration) {
    if (!models.has(name)) throw notFound("Model", name);
    // A strict signal would otherwise stop checking that parameter, and nobody would know.
    const [user] = [...signals].find(([, { params }]) => params.some(({ type }) => type === name)) ?? [];
    if (user) throw new Fault("model-in-use", `The signal "${user}" has a parameter of this Model. Change that first.`);
  }
  const change = planCatalogChange(batch, "model", name);
  batch.loader.awaitAnswers();
  change(declaration);
}
