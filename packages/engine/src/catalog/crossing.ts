/* What two versions of a pipeline are to each other, for a run that moves from the one to the other. */
import {
  asObject,
  dataUnderNewNames,
  type Json,
  type JsonObject,
  ownField,
  renameSteps,
  renamesBetween,
} from "@signalbox/model";
import type { CompiledNode, CompiledVersion, Path } from "./compiled-version.ts";
import { respelled } from "./former-config.ts";
import { closure } from "./graph.ts";

/** Where a branch stands in the new version: before a node, or parked at it. */
export interface Position {
  node: string;
  parked: boolean;
}

/** A step reads a node's outputs or, if `node` is `vars`, a variable. */
export interface NewRead {
  reader: string;
  node: string;
  variable?: string;
}

/** Gives what a node or `vars` held in one version the names that its fields have in another, if any were renamed. */
export function fieldRenamer(from: CompiledVersion, to: CompiledVersion) {
  if (!renameSteps(from.file, to.file).some((step) => step.in?.length)) return undefined;
  return (name: string, value: JsonObject) =>
    asObject(Object.values(dataUnderNewNames({ [name]: value }, from.file, to.file))[0]);
}

const variablesSetBy = ({ definition: { variablesField }, written }: CompiledNode) =>
  asObject(variablesField && ownField(written, variablesField));
const variablesIn = (paths: Path[]): JsonObject =>
  Object.fromEntries(paths.flatMap(([root, name]) => (root === "vars" && name !== undefined ? [[name, null]] : [])));

export class Crossing {
  /** The old names that change. Null is for a node whose name now means another. */
  readonly names: Record<string, string | null>;
  /** The nodes whose outputs the new version reads and the old one did not keep. */
  readonly newlyKept = new Set<string>();
  /** By node, what its Undo branch reads in the new version, and its effects or their run may not have kept. */
  readonly newReadsToUndo = new Map<string, NewRead[]>();
  readonly renameFields: ReturnType<typeof fieldRenamer>;
  /** By new name, the same node in the old version. */
  private readonly formers = new Map<string, CompiledNode>();
  private readonly formerConfigs = new Map<string, JsonObject>();
  private readonly readsOfThePast = new Map<string, NewRead[]>();

  /** `given` goes before the renames that the files record. */
  constructor(
    readonly from: CompiledVersion,
    readonly to: CompiledVersion,
    given: Record<string, string>,
  ) {
    const recorded = renamesBetween(from.file, to.file);
    const isGiven = ({ id }: CompiledNode) => Number(Object.hasOwn(given, id));
    const names = new Map<string, string | null>();
    for (const node of [...from.nodes.values()].sort((a, b) => isGiven(b) - isGiven(a))) {
      const name = ownField(given, node.id) ?? (recorded.has(node.id) ? recorded.get(node.id) : node.id);
      const match = name && !this.formers.has(name) ? to.nodes.get(name) : undefined;
      if (match?.definition.type === node.definition.type) this.formers.set(match.id, node);
      const now = match && this.formers.get(match.id) === node ? match.id : to.nodes.has(node.id) ? null : node.id;
      if (now !== node.id) names.set(node.id, now);
    }
    this.names = Object.fromEntries(names);
    this.renameFields = fieldRenamer(from, to);
    for (const { id, read } of to.nodes.values()) if (read && !this.formers.get(id)?.read) this.newlyKept.add(id);
    for (const [id, former] of this.formers) this.noteReadsToUndo(to.node(id), former);
  }

  private noteReadsToUndo({ id, targets }: CompiledNode, former: CompiledNode): void {
    const { from, to } = this;
    if (!targets.has("undo")) return;
    const formerBranch = from.onwardFrom(former.targets.get("undo") ?? []);
    const branch = to.onwardFrom(targets.get("undo") ?? []);
    const isSetBefore = (variable: string) => {
      const setters = this.settersOf(variable);
      return !setters.some((setter) => branch.has(setter)) && to.followsOneOf(setters, id);
    };
    const reads = [...branch].flatMap((reader) => {
      const before = this.formers.get(reader)?.id;
      const kept = from.readBy(before !== undefined && formerBranch.has(before) ? [before] : []);
      const nodes = [...to.readBy([reader])].filter(
        (node) => node !== id && !kept.has(this.formers.get(node)?.id ?? ""),
      );
      const { paths, deferredPaths } = to.node(reader);
      return [
        ...nodes.map((node) => ({ reader, node })),
        ...this.newReads(reader, [...paths, ...deferredPaths]).filter(
          ({ variable }) => variable && isSetBefore(variable),
        ),
      ];
    });
    if (reads.length > 0) this.newReadsToUndo.set(id, reads);
  }

  counterpartOf(oldName: string): CompiledNode | undefined {
    const name = Object.hasOwn(this.names, oldName) ? this.names[oldName] : oldName;
    return name && this.formers.has(name) ? this.to.node(name) : undefined;
  }

  /** What a node's config would be if only names had changed. */
  formerConfig(name: string): JsonObject {
    if (!this.formerConfigs.has(name)) {
      const former = this.formers.get(name)?.written ?? {};
      this.formerConfigs.set(name, respelled(former, this.to.node(name).written, this, Object.entries(this.names)));
    }
    return this.formerConfigs.get(name) as JsonObject;
  }

  /** What these paths of a node read, and the node did not read before. */
  newReads(reader: string, paths: Path[]): NewRead[] {
    const former = this.formers.get(reader);
    const before = former ? [...former.paths, ...former.deferredPaths] : [];
    const nodesBefore = new Set(before.map(([root]) => this.counterpartOf(String(root))?.id));
    const variablesBefore = this.variablesNow(variablesIn(before));
    const nodes = [...new Set(paths.map(([root]) => String(root)))].filter(
      (node) => node !== reader && this.to.nodes.has(node) && !nodesBefore.has(node),
    );
    const variables = Object.keys(variablesIn(paths)).filter(
      (name) =>
        !Object.hasOwn(variablesBefore, name) && this.settersOf(name).some((node) => this.newlySets(node, name)),
    );
    return [
      ...nodes.map((node) => ({ reader, node })),
      ...variables.map((variable) => ({ reader, node: "vars", variable })),
    ];
  }

  /**
   * What the steps still to come newly read, of the nodes that branches at these positions are past. `loops` are the
   * For Each nodes around them, innermost first. An iteration answers only for the nodes inside its own.
   */
  pastReads(positions: Position[], loops: string[]): NewRead[] {
    const key = JSON.stringify([positions, loops]);
    if (!this.readsOfThePast.has(key)) this.readsOfThePast.set(key, this.findPastReads(positions, loops));
    return this.readsOfThePast.get(key) as NewRead[];
  }

  private findPastReads(positions: Position[], loops: string[]): NewRead[] {
    const { to } = this;
    const [loop] = loops;
    const after = (node: string, exceptPin?: string) =>
      [...to.node(node).targets].flatMap(([pin, targets]) => (pin === exceptPin ? [] : targets));
    const reach = (starts: string[], stop?: string) =>
      closure(starts, (node) => (node === stop || loops.includes(node) ? [] : after(node)));
    const startsOf = ({ node, parked }: Position) => (parked ? after(node, "waiting") : [node]);
    const handlers = loop === undefined ? [...to.handlers.values()].flat() : [];
    const entries = loop === undefined ? [...to.triggers, ...handlers] : [...to.graph.iterationTargets(loop)];
    const starts = [...positions.flatMap(startsOf), ...handlers];

    const isPast = (node: string, reader: string) => {
      if (loop !== undefined && (node === loop || !to.graph.bodyOf(loop).nodes.has(node))) return false;
      if (positions.some((position) => position.node === node)) return false;
      if (!reach(starts, reader).has(node)) return true;
      // A cycle may lead back to it, but a new run would have been there already.
      const without = reach(entries, node);
      return positions.some((one) => !without.has(one.node) && reach(startsOf(one), node).has(reader));
    };
    // An Agent takes its config anew where it stands.
    const agents = positions.flatMap(({ node }) => (to.node(node).definition.does === "converse" ? node : []));
    const reads = [...new Set([...agents, ...reach(starts)])]
      .filter((reader) => !loops.includes(reader))
      .flatMap((reader) => this.newReads(reader, [...to.node(reader).paths, ...to.node(reader).deferredPaths]));
    if (loop !== undefined) reads.push(...this.newReads(loop, to.node(loop).deferredPaths));
    return reads.filter(({ reader, node, variable }) =>
      (variable === undefined ? [node] : this.settersOf(variable)).every((source) => isPast(source, reader)),
    );
  }

  private settersOf(variable: string): string[] {
    return [...this.to.nodes.values()]
      .filter((node) => Object.hasOwn(variablesSetBy(node), variable))
      .map(({ id }) => id);
  }

  private newlySets(node: string, variable: string): boolean {
    const former = this.formers.get(node);
    return !former || !Object.hasOwn(this.variablesNow(variablesSetBy(former)), variable);
  }

  private variablesNow(variables: Record<string, Json>): JsonObject {
    return this.renameFields?.("vars", variables) ?? variables;
  }
}
