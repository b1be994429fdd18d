import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { type ServerOptions, startServer, type TestServer } from "./server.ts";

/** One server for all the tests of a file: `const server = await serverForFile()`, at its top. */
export function serverForFile(options?: ServerOptions): Promise<TestServer> {
  const starting = startServer(options);
  afterAll(async () => (await starting).dispose());
  return starting;
}

/** A server for the current test, which may kill it. */
export async function serverForTest(options?: ServerOptions): Promise<TestServer> {
  const server = await startServer(options);
  onTestFinished(() => server.dispose());
  return server;
}

/** An empty folder for the current test. */
export function folderForTest(): string {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
