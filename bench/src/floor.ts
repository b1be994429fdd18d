import { fileURLToPath } from "node:url";
import { freePort } from "@signalbox/testing/free-port";
import { startChild } from "./child.ts";
import { Api } from "./signalbox.ts";

export async function startFloor(): Promise<Api> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const program = fileURLToPath(new URL("floor-server.js", import.meta.url));
  const stopChild = await startChild([process.execPath, program], { PORT: `${port}` }, `${url}/api/runs/0`);
  const floor = new Api("the floor", url);
  return Object.assign(floor, { stop: () => floor.http.close().then(stopChild) });
}
