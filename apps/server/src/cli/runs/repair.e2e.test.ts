import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { echoing, folderForTest, graph, unique, waitingFor } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { onEachDatabase } from "@signalbox/testing/databases";
import { expect, test } from "vitest";

function checking(limit, output = "small") {
  const large = { type: "if", condition: `{{ start.payload.n > ${limit} }}` };
  const nodes = { start: { type: "manual" }, large, ask: { type: "finish" }, pay: { type: "finish", output } };
  return graph(nodes, "start -> large:true -> ask", "large:false -> pay");
}

await onEachDatabase((server) => {
  const { client } = server;
  const { signalbox } = commandLine(server);

  test("replay exits with 2 if a run would turn, and plays only the newest real runs", async () => {
    const id = await server.publish(checking(100));
    const { runId } = await client.start(id, { payload: { n: 50 } });
    await client.start(id, { payload: { n: 5 } });
    await client.request("POST /api/pipelines/:id/test-runs", { params: { id }, body: { payload: { n: 50 } } });
    const path = join(folderForTest(), `${id}.pipeline.json`);
    const replay = (file, ...options) => {
      writeFileSync(path, JSON.stringify(file));
      return signalbox("replay", path, ...options);
    };
    expect(await signalbox("replay", id)).toMatchObject({ status: 0, stdout: "2 of 2 go the same way.\n" });
    expect(await replay(checking(10))).toMatchObject({
      status: 2,
      stdout: expect.stringContaining(`${runId}  It now takes True`),
    });
    expect(await replay(checking(10), "--limit", "1")).toMatchObject({ status: 0 });
    expect(await replay(checking(100, "other"), "--strict")).toMatchObject({ status: 2 });
    expect(await replay(checking("nowhere.n"))).toMatchObject({ status: 1 });
    expect(await signalbox("replay", "missing")).toMatchObject({ status: 1 });
  });

  test("erase needs a filter, and erases nothing without --yes", async () => {
    const { pipeline } = await server.startRun(echoing());
    expect(await signalbox("erase", "--yes")).toMatchObject({ status: 1 });
    expect((await signalbox("erase", "--pipeline", pipeline)).stdout).toBe("Would erase 1 run.\n");
    expect((await signalbox("erase", "--pipeline", pipeline, "--yes")).stdout).toBe("Erased 1 run.\n");
    expect(await client.list("GET /api/runs", { query: { pipeline } })).toEqual([]);
  });

  test("runs are found by how long their wait has been open, and not by their own age", async () => {
    const signal = unique("S");
    const file = waitingFor(signal);
    const pipeline = await server.publish({ ...file, edges: [file.edges[0], { from: "hold", to: "hold" }] });
    const runs = [];
    for (const key of ["a", "b", "woken"]) runs.push((await client.start(pipeline, { payload: { key } })).runId);
    const between = Date.now() + 1;
    await sleep(1500);
    await client.emit(signal, { key: "woken" });
    const filter = () => ({ pipeline, waitingLongerThan: `${Date.now() - between}ms` });
    const first = await client.request("GET /api/runs", { query: { ...filter(), limit: 1 } });
    const second = await client.request("GET /api/runs", { query: { ...filter(), cursor: first.next } });
    expect([...first.runs, ...second.runs].map(({ runId }) => runId)).toEqual([runs[1], runs[0]]);
    expect(JSON.parse((await signalbox("runs", "--waiting-longer-than", "1h", "--json")).stdout)).toEqual([]);
    expect(await signalbox("runs", "--waiting-longer-than", "soon")).toMatchObject({ status: 1 });
    expect(await client.request("POST /api/bulk/cancel", { body: filter() })).toMatchObject({ changed: 2 });
  });
});
