import type { EmitFields, EmitResult, Json, Run } from "@signalbox/model";
import { sequence, waitingFor } from "@signalbox/testing/pipelines";
import { startServer, type TestServer } from "@signalbox/testing/server";
import { Http } from "./http.ts";
import { check } from "./measure.ts";
import { type Contender, STEPS } from "./workloads.ts";

/** The requests of the benchmarks, to Signalbox or to the floor. */
export class Api implements Contender {
  readonly http: Http;

  constructor(
    readonly name: string,
    url: string,
    token?: string,
  ) {
    this.http = new Http(url, token);
  }

  start(pipeline: string, payload: Json = {}, query = ""): Promise<Run> {
    return this.http.post(`/api/pipelines/${pipeline}/runs${query}`, { payload });
  }

  emit(fields: EmitFields): Promise<EmitResult> {
    return this.http.post("/api/emit", fields);
  }

  async output<Output>(runId: string): Promise<Output> {
    return outputOf(await this.http.get(`/api/runs/${runId}?wait=60000`));
  }

  async complete<Output>(pipeline: string, payload?: Json): Promise<Output> {
    return outputOf(await this.start(pipeline, payload, "?wait=60000"));
  }

  park = async (key: string) => (await this.start("cycle", { key })).runId;
  signal = (key: string, _id: string, payload: { n: number }) => this.emit({ signal: "Paid", key, payload });
  result = (id: string) => this.output<{ n: number }>(id);
  steps = () => this.complete<number>("steps");

  stop(): Promise<void> {
    return this.http.close();
  }
}

function outputOf<Output>(run: Run): Output {
  check(run.status === "completed", run);
  return run.output as Output;
}

export class Signalbox extends Api {
  constructor(
    name: string,
    readonly server: TestServer,
  ) {
    super(name, server.url, server.token);
  }

  override async stop(): Promise<void> {
    await super.stop();
    await this.server.dispose();
  }
}

const addOne = { type: "set", values: { sum: "{{ (vars.sum ?? 0) + 1 }}" } };

/** The built server on its default settings, but that it may call the benchmark's own mock. */
export async function startSignalbox(databaseUrl?: string): Promise<Signalbox> {
  const store = databaseUrl ? ["--database-url", databaseUrl] : [];
  const server = await startServer({ args: [...store, "--allow-host", "127.0.0.1"] });
  const adding = Object.fromEntries(Array.from({ length: STEPS }, (_, step) => [`add${step}`, addOne]));
  await server.publish(waitingFor("Paid"), "cycle");
  await server.publish(sequence({ ...adding, done: { type: "finish", output: "{{ vars.sum }}" } }), "steps");
  return new Signalbox(databaseUrl ? "Signalbox, PostgreSQL" : "Signalbox, SQLite", server);
}
