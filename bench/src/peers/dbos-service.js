// Runs beside the installed peers, outside the workspace.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { DBOS } from "@dbos-inc/dbos-sdk";

const ONE_DAY_IN_SECONDS = 86_400;
const cycle = DBOS.registerWorkflow(() => DBOS.recv("paid", ONE_DAY_IN_SECONDS), { name: "cycle" });
const steps = DBOS.registerWorkflow(
  async (count) => {
    let sum = 0;
    for (let step = 0; step < count; step++) sum = await DBOS.runStep(async () => sum + 1, { name: "add" });
    return sum;
  },
  { name: "steps" },
);

const { DATABASE_URL, POOL, PORT } = process.env;
DBOS.setConfig({
  name: "bench",
  systemDatabaseUrl: DATABASE_URL,
  systemDatabasePoolSize: Number(POOL),
  logLevel: "error",
});
await DBOS.launch();

// A handle that is fetched again polls once a second, so the first one is kept.
const handles = new Map();
const ACTIONS = {
  "/park": async ({ key }) => void handles.set(key, await DBOS.startWorkflow(cycle, { workflowID: key })()),
  "/signal": ({ key, payload }) => DBOS.send(key, payload, "paid"),
  "/result": ({ key }) =>
    handles
      .get(key)
      .getResult()
      .finally(() => handles.delete(key)),
  "/steps": ({ count }) => steps(count),
};

createServer(async (request, response) => {
  const action = ACTIONS[request.url];
  response.end(JSON.stringify((action && (await action(await json(request)))) ?? null));
}).listen(Number(PORT), "127.0.0.1");
