import { CompiledVersion, createVersionCache, Engine, MemoryStore, type RunRow, versionId } from "@signalbox/engine";
import { type PipelineFile, toMilliseconds } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { Chance } from "./chance.ts";
import { addPeople } from "./people.ts";
import { makePipeline, PIPELINES, SIGNALS } from "./pipelines.ts";
import { plainName, TWIN_VERSIONS, twinName, twinOf } from "./twins.ts";

/** Checking and compiling pipelines costs more than a history does, so this many seeds in a row share theirs. */
export const SEEDS_IN_A_WORLD = 50;

/** More than a history can publish. */
const MOST_VERSIONS = 64;

const AUTHOR = { kind: "token", name: "author" } as const;

type Versioned = Pick<RunRow, "pipeline" | "version">;

/** Three pipelines with two files each, which their versions take in turn, and a store with their twins and the first published. */
export class World {
  readonly files: Map<string, PipelineFile[]>;
  private readonly twins: Map<string, PipelineFile[]>;
  /** For each file and twin, the types of its nodes under both their names. */
  private readonly types = new Map<PipelineFile, Map<string | null, string>>();
  readonly versions = createVersionCache();
  readonly published = new MemoryStore();

  constructor(readonly number: number) {
    const chance = new Chance(~number);
    const shape = { crowded: chance.oneIn(500), nested: number % 8 === 3, undoing: number % 8 === 5 };
    this.files = new Map(PIPELINES.map((id, rank) => [id, [0, 1].map(() => makePipeline(chance, rank, shape))]));
    this.twins = new Map([...this.files].map(([id, files]) => [id, files.map(twinOf)]));
    for (const file of [...this.files.values(), ...this.twins.values()].flat()) {
      const names = file.nodes.flatMap(({ id, type }) =>
        [plainName(id), twinName(plainName(id))].map((name) => [name, type] as const),
      );
      this.types.set(file, new Map(names));
    }
  }

  async publish(): Promise<this> {
    const engine = new Engine({
      nodes: NODE_DEFINITIONS,
      store: this.published,
      alarm: null,
      linkTo: String,
      random: () => 0,
    });
    await addPeople(engine);
    for (const signal of SIGNALS) await engine.declareSignal(signal, { params: [] });
    for (const pipeline of PIPELINES.toReversed())
      for (let version = 1; version <= TWIN_VERSIONS + 1; version++)
        await engine.publish(pipeline, this.fileOf({ pipeline, version }), AUTHOR, {
          checked: version > TWIN_VERSIONS,
        });
    // Filled ahead: a miss costs the engine a round, so what earlier seeds had left here would change a history.
    const compiled = new Map<PipelineFile, CompiledVersion>();
    for (const pipeline of PIPELINES) {
      for (let version = 1; version <= MOST_VERSIONS; version++) {
        const file = this.fileOf({ pipeline, version });
        if (!compiled.has(file)) compiled.set(file, new CompiledVersion(file, NODE_DEFINITIONS));
        this.versions.set(versionId(pipeline, version), compiled.get(file));
      }
    }
    return this;
  }

  fileOf({ pipeline, version }: Versioned): PipelineFile {
    return (version <= TWIN_VERSIONS ? this.twins : this.files).get(pipeline)?.[(version - 1) % 2] as PipelineFile;
  }

  typeOf(run: Versioned, node: string | null): string | undefined {
    return this.types.get(this.fileOf(run))?.get(node);
  }

  /** Whether a version has a node of this type for the signal. */
  has(run: Versioned, type: "receive-signal" | "on-signal", signal: string): boolean {
    return this.fileOf(run).nodes.some((node) => node.type === type && node.config?.signal === signal);
  }

  gathers(run: Versioned, signal: string): boolean {
    return this.fileOf(run).nodes.some(({ config }) => config?.batch && config.signal === signal);
  }

  catches(run: Versioned, signal: string): boolean {
    return this.fileOf(run).nodes.some(
      ({ type, config }) => isCatching(type) && JSON.stringify(config).includes(`"signal":"${signal}"`),
    );
  }

  canUndo(run: Versioned, node: string | null): boolean {
    return this.fileOf(run).edges.some(({ from, pin }) => pin === "undo" && plainName(from) === plainName(node ?? ""));
  }

  keepsSessions(run: Versioned): boolean {
    return this.fileOf(run).nodes.some(({ config }) => config?.session);
  }

  /** The key that the run owns, if it is a session. */
  sessionKey(run: RunRow): string | undefined {
    return this.keepsSessions(run) ? JSON.parse(run.body).key : undefined;
  }

  deadlineOf(run: RunRow): number {
    const timeout = this.fileOf(run).settings?.timeout;
    return timeout ? run.startedAt + toMilliseconds(timeout) : Number.POSITIVE_INFINITY;
  }
}

export const isCatching = (type: string | undefined): boolean =>
  type === "long-wait" || type === "wait-for-multiple" || type === "wait-for-any";
