// An API whose every reply is the same list. It has a thread of its own, since sending gigabytes would delay the probes.
import { createServer } from "node:http";
import { parentPort, workerData } from "node:worker_threads";

const rows = Array.from({ length: workerData }, (_, id) => ({
  id,
  name: `customer ${id}`,
  tags: ["a", "b"],
  ok: true,
}));
const body = Buffer.from(JSON.stringify(rows));
const api = createServer((_, response) => response.setHeader("content-type", "application/json").end(body));
api.listen(0, "127.0.0.1", () => parentPort.postMessage(`http://127.0.0.1:${api.address().port}`));
