import type { CallToolResult } from "@modelcontextprotocol/server";
import { Fault, isLive, type JsonObject, type OpenWait, type Run } from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";
import type { Context } from "hono";
import type { Discretion } from "../access/discretion.ts";
import type { Caller, Env } from "../http/handler.ts";
import { validTraceparent } from "../http/headers.ts";
import { outputSize, readWithRoom, SMALL_REPLY } from "../http/large-replies.ts";
import { POOLS } from "../http/pools.ts";
import type { SharedReads } from "../runs/shared-reads.ts";
import type { Services } from "../services.ts";
import { failure, outputResult, stateOf } from "./results.ts";

/** Well within the minute after which clients and proxies give up. */
const HELD_MS = 20_000;
/** All that a call is held for if its run then waits for something that is unlikely to come soon. */
const BRIEFLY_MS = 1000;

const isLong = ({ kind, deadline }: OpenWait): boolean =>
  kind === "delay" ? Date.parse(deadline ?? "") > Date.now() + HELD_MS : !["run", "throttle", "memory"].includes(kind);

const notKept = () => new Fault("not-found", "None of your calls has this id, or it is no longer kept.", 404);

/** A large output is read again once there is room for it, so that a request which waits holds none. */
const withoutLargeOutput = (run: Run): Run => (outputSize(run) > SMALL_REPLY ? { ...run, output: undefined } : run);

/** One request's dealings with the runs that its caller has started. A call is its run, and nothing else is stored. */
export class OwnCalls {
  constructor(
    private readonly services: Services,
    private readonly discretion: Discretion,
    private readonly shared: SharedReads,
    private readonly caller: Caller,
    private readonly c: Context<Env>,
  ) {}

  async start(pipeline: string, payload: JsonObject): Promise<Run> {
    const traceparent = validTraceparent(this.c.req.header("traceparent"));
    return withoutLargeOutput(
      await this.services.engine.startRun({ pipeline, payload, by: this.caller.actor, traceparent }),
    );
  }

  /** Another's run is refused in the same words as one that does not exist. */
  async find(runId: unknown): Promise<Run> {
    const { read } = this.services.engine;
    const { kind, name } = this.caller.actor;
    const id = typeof runId === "string" && /^\w{16}$/.test(runId) ? runId : undefined;
    await giveWay();
    const by = id === undefined ? undefined : (await read.journal(id, { limit: 1, values: false })).entries[0]?.by;
    const run = id && by?.kind === kind && by.name === name ? (await read.glance(id))?.run : undefined;
    if (!run || run.test) throw notKept();
    return withoutLargeOutput(run);
  }

  /** The run once it has ended, or as it is when it is no use holding the request any longer. */
  async held(run: Run): Promise<Run> {
    const soon = await this.awaited(run, BRIEFLY_MS);
    return soon.waits.some(isLong) ? soon : this.awaited(soon, HELD_MS - BRIEFLY_MS);
  }

  /** It also gives up when the client does, or the server stops. */
  async awaited(run: Run, milliseconds: number): Promise<Run> {
    if (!isLive(run.status)) return run;
    return withoutLargeOutput((await this.shared.ended(run.runId, milliseconds, this.c.req.raw.signal)) ?? run);
  }

  cancel({ runId }: Run): Promise<Run> {
    const { actor } = this.caller;
    return this.services.engine.recording({ by: actor, action: "cancel-run", target: runId }).cancel(runId, actor);
  }

  /** Of a run that has ended. */
  async resultOf(run: Run): Promise<CallToolResult> {
    if (run.status !== "completed") return failure(await this.withoutLinks(stateOf(run)));
    const { pipelines, models } = await this.services.engine.catalog();
    const read = async () => {
      await giveWay();
      return (await this.shared.run(run.runId)) ?? Promise.reject(notKept());
    };
    const whole = run.output === undefined ? await readWithRoom(this.c.env, POOLS.withToken, read, outputSize) : run;
    if (!whole)
      return failure(`The run ${run.runId} completed, but the server has no room for its output now. Ask again later.`);
    if (whole !== run) await giveWay();
    const written = JSON.stringify(whole.output ?? null);
    const json = await this.withoutLinks(written);
    const output = json === written ? (whole.output ?? null) : JSON.parse(json);
    const entry = pipelines.get(run.pipeline);
    return outputResult(output, json, (entry?.version === run.version && entry.signature?.returns) || [], models);
  }

  private withoutLinks(text: string): string | Promise<string> {
    return this.discretion.withoutLinks(text, this.caller.scopes);
  }
}
