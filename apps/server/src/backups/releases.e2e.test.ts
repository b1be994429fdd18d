import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_FILE } from "@signalbox/store";
import { freePort, serverForTest, TestServer } from "@signalbox/testing";
import { setSecrets } from "@signalbox/testing/attempt";
import { clockAhead } from "@signalbox/testing/clock";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { describe, expect, onTestFinished, test } from "vitest";
import { VERSION } from "../version.ts";
import { FIXTURES } from "./testing/release-manifest.ts";

const DAY = 86_400_000;
const releases = readdirSync(FIXTURES).filter((name) => /^\d/.test(name));

test("this release has its fixture (`npm run fixtures`)", () => {
  expect(releases).toContain(VERSION);
});

describe.each(releases)("of release %s", (release) => {
  const folder = join(FIXTURES, release);

  test("the database opens, and every parked run goes on to its end", async () => {
    const { madeAt, secretKey, token, apiKey, requests, runs } = JSON.parse(
      readFileSync(join(folder, "manifest.json"), "utf8"),
    );
    const after = (time) => ({
      SIGNALBOX_SECRET_KEY: secretKey,
      NODE_OPTIONS: clockAhead(Date.parse(madeAt) + time - Date.now()),
    });
    const server = new TestServer(await freePort(), { ...ALLOW_MOCKS, env: after(0) });
    onTestFinished(() => server.dispose());
    copyFileSync(join(folder, DATABASE_FILE), join(server.data, DATABASE_FILE));
    await server.start();
    const carrier = await mockHttp();
    await setSecrets(server, { CARRIER: carrier.url });

    for (const { path, headers, body, reply } of requests) {
      const response = await server.fetch(path, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
        body: JSON.stringify(body),
      });
      expect([response.ok, await response.json()], path).toMatchObject([true, reply]);
    }
    await server.kill("SIGTERM");
    server.options.env = after(3 * DAY);
    await server.start();

    for (const { what, runId, output } of runs) expect(await server.output(runId), what).toEqual(output);
    expect(new Set(carrier.requests.map(({ headers }) => headers["x-api-key"]))).toEqual(new Set([apiKey]));
    const scheduled = () => server.client.list("GET /api/runs", { query: { pipeline: "schedule" } });
    await expect.poll(scheduled).not.toEqual([]);
    expect(server.log).not.toMatch(/"level":"(warn|error)"/);
  });

  test("every pipeline file is taken and published as it is", async () => {
    const server = await serverForTest();
    const ids = readdirSync(join(folder, "pipelines")).map((name) => name.replace(".pipeline.json", ""));
    expect(ids.length).toBeGreaterThan(0);
    for (const id of ids) {
      const body = readFileSync(join(folder, "pipelines", `${id}.pipeline.json`));
      expect((await server.fetch(`/api/pipelines/${id}`, { method: "PUT", body })).status, id).toBe(200);
      expect((await server.client.publish(id)).version).toBe(1);
    }
  });
});
