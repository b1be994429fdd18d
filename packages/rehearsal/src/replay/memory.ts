/* What the draft's expressions would find at one point of a run, and how much of that differs from what the run had. */
import type { CompiledNode } from "@signalbox/engine";
import type { Scope } from "@signalbox/expressions";
import { isSameJson, type Json, type JsonObject, ownField, type Run } from "@signalbox/model";

type Path = CompiledNode["paths"][number];

/** The run itself, or one iteration. */
export class Frame {
  readonly outputs = new Map<string, JsonObject>();
  /** The journal does not tell what it was given, or which For Each it belongs to. */
  readonly isGuessed: boolean;

  constructor(
    readonly outer?: Frame,
    /** The draft's name for the node whose iteration it is. */
    readonly loop?: string,
    isGuessed = false,
  ) {
    this.isGuessed = isGuessed || (outer?.isGuessed ?? false);
  }

  find(name: string): JsonObject | undefined {
    return this.outputs.get(name) ?? this.outer?.find(name);
  }

  isInside(loop: string): boolean {
    return this.loop === loop || (this.outer?.isInside(loop) ?? false);
  }
}

/** Where and when something is evaluated. */
export interface Moment {
  frame: Frame;
  now: number;
  vars: JsonObject;
}

/** A scope that notes what the journal does not hold. */
export interface WatchedScope extends Scope {
  drewRandom: boolean;
  readClock: boolean;
}

export class Memory {
  readonly root = new Frame();
  /** Replaced and never changed, so that a `Moment` keeps what it had. */
  vars: JsonObject = {};
  /** A node that now takes another time than it took. From there on, the run's times are not the draft's. */
  shiftedBy: string | undefined;
  private readonly changedNodes = new Set<string>();
  private readonly changedVars = new Set<string>();

  constructor(private readonly run: Run) {}

  at(frame: Frame, now: number): Moment {
    return { frame, now, vars: this.vars };
  }

  setOutputs(frame: Frame, node: string, outputs: JsonObject, isChanged: boolean): void {
    frame.outputs.set(node, outputs);
    if (isChanged) this.changedNodes.add(node);
  }

  /** The draft sets `vars` at a step where the run set `recorded`. */
  setVars(vars: JsonObject = {}, recorded: JsonObject = {}): void {
    const names = [...Object.keys(vars), ...Object.keys(recorded)];
    if (names.length > 0) this.vars = { ...this.vars, ...vars };
    for (const name of names) {
      if (!isSameJson(ownField(vars, name), ownField(recorded, name))) this.changedVars.add(name);
    }
  }

  /** Whether any of these paths may lead to another value than it did in the run. */
  differsAt(paths: readonly Path[]): boolean {
    return paths.some(([root, field]) => {
      if (root !== "vars") return this.changedNodes.has(String(root));
      return field === undefined ? this.changedVars.size > 0 : this.changedVars.has(String(field));
    });
  }

  scopeAt({ frame, now, vars }: Moment): WatchedScope {
    const { runId: id, pipeline, key, metadata } = this.run;
    const scope: WatchedScope = {
      drewRandom: false,
      readClock: false,
      read: (name): Json | undefined =>
        name === "vars" ? vars : name === "run" ? { id, pipeline, key, metadata } : frame.find(name),
      get now() {
        scope.readClock = true;
        return now;
      },
      random() {
        scope.drewRandom = true;
        return Math.random();
      },
    };
    return scope;
  }
}
