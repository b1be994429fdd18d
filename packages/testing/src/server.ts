import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@signalbox/client";
import type { Json, PipelineFile, Run } from "@signalbox/model";
import { freePort } from "./free-port.ts";
import { unique } from "./pipelines.ts";

/** The built command. `SIGNALBOX_TEST_BIN` names another build. */
export const BIN =
  process.env.SIGNALBOX_TEST_BIN ?? fileURLToPath(new URL("../../../apps/server/dist/signalbox.js", import.meta.url));

// Shared by all the servers of a test file, as a cluster's instances share them.
const TOKEN = randomBytes(24).toString("hex");
const SECRET_KEY = randomBytes(32).toString("hex");

export interface ServerOptions {
  /** Further options of `signalbox serve`. */
  args?: string[];
  /** Further variables; undefined removes one. */
  env?: Record<string, string | undefined>;
  /** A command that sets something up and then becomes the server, as `nsenter` does. */
  launcher?: string[];
}

/** The built server, as a process of its own, on a free port and in a new data folder. */
export class TestServer {
  readonly data = mkdtempSync(join(tmpdir(), "signalbox-"));
  readonly token = TOKEN;
  readonly url: string;
  readonly client: Client;
  /** All that it has printed. */
  log = "";
  process: ChildProcess | undefined;

  constructor(
    readonly port: number,
    readonly options: ServerOptions,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.client = new Client({ url: this.url, token: this.token, retries: 0 });
  }

  async start(): Promise<void> {
    const args = [BIN, "serve", "--port", `${this.port}`, "--data", this.data, ...(this.options.args ?? [])];
    const env = { ...process.env, SIGNALBOX_TOKEN: TOKEN, SIGNALBOX_SECRET_KEY: SECRET_KEY, ...this.options.env };
    const [program, ...rest] = [...(this.options.launcher ?? []), process.execPath, ...args];
    const child = spawn(program as string, rest, { env, stdio: ["ignore", "pipe", "pipe"] });
    this.process = child;
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.log += text));
    let closed = false;
    child.once("close", () => (closed = true));
    while (!(await fetch(`${this.url}/api/health`).catch(() => undefined))?.ok) {
      if (closed) throw new Error(`The server exited with status ${child.exitCode}:\n${this.log}`);
      await sleep(25);
    }
  }

  /** Gives the exit status. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null | undefined> {
    if (this.process?.kill(signal)) await once(this.process, "close");
    return this.process?.exitCode;
  }

  /** Kills it, and starts it again on the same port and data. */
  async restart(): Promise<void> {
    await this.kill();
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }

  /** A request with the admin token, for tests of what the client would not send or show. */
  fetch(path: string, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Response> {
    return fetch(this.url + path, { ...init, headers: { authorization: `Bearer ${this.token}`, ...init.headers } });
  }

  /** Saves and publishes, and gives the pipeline's id. */
  async publish(file: PipelineFile, id = unique("p")): Promise<string> {
    await this.client.saveDraft(id, file);
    await this.client.publish(id);
    return id;
  }

  /** Publishes the file and starts a run of it. */
  async startRun(file: PipelineFile, payload?: Json): Promise<Run> {
    return this.client.start(await this.publish(file), { payload });
  }

  /** The output of a run, which must complete. */
  async output(runId: string): Promise<Json | undefined> {
    const run = await this.client.run(runId, { wait: 40_000 });
    if (run.status !== "completed") throw new Error(`The run did not complete: ${JSON.stringify(run)}`);
    return run.output;
  }
}

export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const server = new TestServer(await freePort(), options);
  try {
    await server.start();
  } catch (error) {
    await server.dispose();
    throw error;
  }
  return server;
}
