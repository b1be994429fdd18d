import { Client } from "@signalbox/client";
import { graph, ONE_DAY, serverForFile, unique } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { expect, test } from "vitest";

const server = await serverForFile();
const tokenFor = async (scope) =>
  (await server.client.request("POST /api/tokens", { body: { name: unique("t"), scopes: [scope] } })).token;
const textOf = async (path, token) =>
  (await server.fetch(path, { headers: { authorization: `Bearer ${token}` } })).text();

/** The addresses of all that is stored about a pipeline's runs and a signal's emits. */
async function pagesAbout(pipelines, signal) {
  const list = (route, query) => server.client.list(route, { query });
  const runs = (await Promise.all(pipelines.map((pipeline) => list("GET /api/runs", { pipeline })))).flat();
  return [
    ...["runs", "firings", "saved-signals", "inbox"].map((kind) => `/api/${kind}`),
    ...runs.flatMap(({ runId, waits }) =>
      ["", "/journal", "/missed-signals", ...waits.map(({ id }) => `/waits/${id}`)].map(
        (end) => `/api/runs/${runId}${end}`,
      ),
    ),
    ...(await list("GET /api/firings", { signal })).flatMap(({ firingId }) => [
      `/api/firings/${firingId}`,
      `/api/firings/${firingId}/explanation`,
    ]),
    ...(await list("GET /api/saved-signals", { signal })).map(({ id }) => `/api/saved-signals/${id}`),
  ];
}

async function pagesShowing(secret, pages, token) {
  const texts = await Promise.all(pages.map((path) => textOf(path, token)));
  return pages.filter((_, index) => texts[index].includes(secret));
}

/** Passes a value on to a child run's output, a firing, a saved signal and an error. */
async function spreading(trigger, value, from) {
  const signal = unique("Passed");
  const heard = { got: { type: "receive-signal", signal }, done: { type: "finish", output: "{{ got.payload }}" } };
  const child = await server.publish(graph(heard, "got -> done"));
  const nodes = {
    ...trigger,
    hold: { type: "long-wait", signal: unique("Decision"), timeout: ONE_DAY },
    pass: { type: "emit-signal", signal, payload: { value } },
    keep: { type: "emit-signal", signal, pipeline: "{{ run.pipeline }}", key: "nobody", payload: { value } },
    later: { type: "long-wait", signal, key: "other", timeout: ONE_DAY, title: value },
  };
  const id = await server.publish(graph(nodes, `${from} -> hold:waiting -> pass -> keep -> later`));
  return { id, signal, pipelines: [id, child] };
}

const linkIn = (text) => /\/links\/[\da-z-]{40,}/.exec(text)[0];

test("a wait's link is shown only to whoever may answer, wherever the run has put it", async () => {
  const value = "Go to {{ hold.url }} or ?next={{ encodeURIComponent(hold.url) }}";
  const { id, signal, pipelines } = await spreading({ start: { type: "manual" } }, value, "start");
  const { runId } = await server.client.start(id);
  const signature = linkIn(await textOf(`/api/runs/${runId}/journal`, server.token)).slice(-25);
  const pages = await pagesAbout(pipelines, signal);
  expect((await pagesShowing(signature, pages, await tokenFor("answer"))).length).toBeGreaterThanOrEqual(5);
  for (const scope of ["read", "operate", "edit"]) {
    expect(await pagesShowing(signature, pages, await tokenFor(scope))).toEqual([]);
  }
  const logs = await commandLine(server).signalbox("logs", runId, "--json", "--token", await tokenFor("read"));
  expect([logs.stdout.includes("[hidden]"), logs.stdout.includes(signature)]).toEqual([true, false]);
});

test("whoever may edit sees the links of a test run, and a reader does not", async () => {
  const { id } = await spreading({ start: { type: "manual" } }, "{{ hold.url }}", "start");
  const token = await tokenFor("edit");
  const editor = new Client({ url: server.url, token });
  const { runId } = await editor.request("POST /api/pipelines/:id/test-runs", { params: { id }, body: {} });
  const link = linkIn(await textOf(`/api/runs/${runId}/journal`, token));
  expect(await textOf(`/api/runs/${runId}/journal`, await tokenFor("read"))).not.toContain(link);
});

test("a webhook caller's credentials are the run's to use, and are not shown to readers", async () => {
  const path = unique("in");
  const value = "{{ hook.headers.authorization }} {{ hook.query.api_key }} {{ hook.query.page }}";
  const { signal, pipelines } = await spreading({ hook: { type: "webhook", path } }, value, "hook");
  const headers = { authorization: "Bearer their-own-token", "x-gitlab-token": "tiny" };
  await fetch(`${server.url}/hooks/${path}?api_key=their-own-key&page=second-page`, { method: "POST", headers });
  const pages = await pagesAbout(pipelines, signal);
  const [editor, reader] = [await tokenFor("edit"), await tokenFor("answer")];
  for (const secret of ["their-own-token", "their-own-key", "tiny"]) {
    expect(await pagesShowing(secret, pages, editor)).not.toEqual([]);
    expect(await pagesShowing(secret, pages, reader)).toEqual([]);
  }
  expect(await pagesShowing("second-page", pages, reader)).toEqual(await pagesShowing("second-page", pages, editor));
});
