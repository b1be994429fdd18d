import { type CompiledNode, CompiledVersion } from "@signalbox/engine";
import {
  asObject,
  dataUnderNewNames,
  isSameJson,
  type JsonObject,
  renameSteps,
  renamesBetween,
} from "@signalbox/model";

/** A file, ready to be asked what its nodes would do. */
export class Side extends CompiledVersion {
  configOf(id: string): JsonObject {
    return this.nodes.get(id)?.written ?? {};
  }

  labelOf(id: string): string {
    return this.file.nodes.find((node) => node.id === id)?.label ?? id;
  }

  pinLabel(id: string, pin: string): string {
    const pins = this.node(id).definition.pins(this.configOf(id));
    return pins.find(({ name }) => name === pin)?.label ?? pin;
  }
}

/** A node that ran, and the same node in the draft. */
export interface Pair {
  old: CompiledNode;
  draft: CompiledNode;
  /** Its config is written the same and means the same, so the same data gives it the same input. */
  untouched: boolean;
}

/** Which node of the draft is which of a published version. */
export class Pairing {
  private readonly pairs = new Map<string, Pair>();
  private readonly byDraftId = new Map<string, Pair>();
  private readonly hasRenames: boolean;

  /** `moved` gives the draft's names for nodes that got others as the run was moved on from `old`. */
  constructor(
    readonly old: Side,
    readonly draft: Side,
    moved: ReadonlyMap<string, string> = new Map(),
  ) {
    const names = new Map([...renamesBetween(old.file, draft.file), ...moved]);
    const steps = renameSteps(old.file, draft.file);
    const renamedRoots = new Set([
      ...steps.flatMap(({ in: [owner] = [], from, to }) => owner ?? [from, to]),
      ...[...moved].flat(),
    ]);
    this.hasRenames = steps.length > 0;
    for (const node of old.nodes.values()) {
      const name = names.has(node.id) ? names.get(node.id) : node.id;
      const other = name ? draft.nodes.get(name) : undefined;
      if (other?.definition.type !== node.definition.type) continue;
      const readsRenamed = [...other.paths, ...other.deferredPaths].some(([root]) => renamedRoots.has(String(root)));
      const untouched = !readsRenamed && isSameJson(old.configOf(node.id), draft.configOf(other.id));
      const pair = { old: node, draft: other, untouched };
      this.pairs.set(node.id, pair);
      this.byDraftId.set(other.id, pair);
    }
  }

  /** It gives none for a node that the draft lacks. */
  of(oldId: string): Pair | undefined {
    return this.pairs.get(oldId);
  }

  /** It gives none for a node that the draft has added. */
  ofDraft(draftId: string): Pair | undefined {
    return this.byDraftId.get(draftId);
  }

  /** A node's outputs, or `vars`, with their fields as the draft names them. */
  renamed(oldName: string, value: JsonObject): JsonObject {
    if (!this.hasRenames) return value;
    return asObject(Object.values(dataUnderNewNames({ [oldName]: value }, this.old.file, this.draft.file))[0]);
  }
}
