import { graph, serverForFile, unique } from "@signalbox/testing";
import { newPerson } from "@signalbox/testing/people";
import { expect, test } from "vitest";

const server = await serverForFile();
const [ada, bob] = [await newPerson(server), await newPerson(server)];

const PARAMS = [
  { name: "item", type: "string" },
  { name: "euros", type: "number" },
];
const fileOf = (config, end = { type: "finish", output: "{{ [form.by, form.payload] }}" }) => {
  const file = graph({ start: { type: "form", title: "Buy", params: PARAMS, ...config }, end }, "start -> end");
  return JSON.parse(JSON.stringify(file).replaceAll('"start"', '"form"'));
};

async function publishForm(config = {}, end = undefined) {
  const path = unique("buy");
  const pipeline = await server.publish(fileOf({ path, ...config }, end));
  const url = `${server.url}/forms/${path}`;
  const send = (fields, headers = ada.headers) =>
    fetch(url, {
      method: "POST",
      redirect: "manual",
      headers,
      body: fields instanceof FormData ? fields : new URLSearchParams(fields),
    });
  const runs = () => server.client.list("GET /api/runs", { query: { pipeline } });
  const outputs = async () => Promise.all((await runs()).map(({ runId }) => server.output(runId)));
  return { path, pipeline, url, send, runs, outputs };
}
const DESK = { item: "Desk", euros: "12.5" };

test("by default only a person who is signed in, on the server's own page, sees or sends a form", async () => {
  const { url, path, send, outputs } = await publishForm();
  expect((await fetch(url, { redirect: "manual" })).headers.get("location")).toBe(`/sign-in?next=/forms/${path}`);
  const { token } = await server.client.request("POST /api/tokens", { body: { name: unique("t"), scopes: ["emit"] } });
  expect((await fetch(url, { headers: { authorization: `Bearer ${token}` } })).status).toBe(403);
  const strangers = [
    {},
    { authorization: `Bearer ${server.token}` },
    { ...ada.headers, origin: "https://other.example.test" },
  ];
  for (const headers of strangers) {
    const reply = await send(DESK, headers);
    expect([[401, 403].includes(reply.status), (await reply.text()).includes("Euros")]).toEqual([true, false]);
  }
  expect((await send({ ...DESK, by: bob.email, extra: "x" })).status).toBe(303);
  expect(await outputs()).toEqual([[ada.email, { item: "Desk", euros: 12.5 }]]);
});

test("a form for anyone names its sender only if they sent it from the server's own page", async () => {
  const { send, outputs } = await publishForm({ access: "anyone" });
  for (const headers of [{}, ada.headers, { ...ada.headers, origin: "https://other.example.test" }])
    await send(DESK, headers);
  expect((await outputs()).map(([by]) => by)).toEqual([null, ada.email, null]);
});

test("a bad form comes back with what was typed, and users' text stays text", async () => {
  const { send, runs } = await publishForm({
    title: "<i>Buy",
    message: "**Mind** <script>x</script> ![a](http://x.test/a.png)",
  });
  const reply = await send({ item: '"><b>Desk', euros: "many" });
  const page = await reply.text();
  expect([reply.status, await runs()]).toEqual([422, []]);
  for (const shown of ["&quot;&gt;&lt;b&gt;Desk", "is not a number", "<strong>Mind</strong>"])
    expect(page).toContain(shown);
  expect(page).not.toMatch(/<(b|i|script|img)\b/);
});

test("a second click sends once, across a restart too, but a changed form or another person's is another request", async () => {
  const { send, runs } = await publishForm();
  const fields = { ...DESK, ".showing": "one" };
  const replies = await Promise.all([send(fields), send(fields)]);
  await server.restart();
  replies.push(await send(fields));
  expect(new Set(replies.map(({ headers }) => headers.get("location"))).size).toBe(1);
  await send({ ...fields, euros: "13" });
  await send(fields, bob.headers);
  expect(await runs()).toHaveLength(3);
});

test("a halted pipeline says so and keeps what was typed, which can be sent once it runs again", async () => {
  const { send, pipeline } = await publishForm();
  const fields = { ...DESK, ".showing": "one" };
  await server.client.request("POST /api/pipelines/:id/halt", { params: { id: pipeline } });
  const refused = await send(fields);
  expect([refused.status, (await refused.text()).includes("Desk")]).toEqual([503, true]);
  await server.client.request("POST /api/pipelines/:id/unhalt", { params: { id: pipeline } });
  expect((await send(fields)).status).toBe(303);
});

test("files arrive byte for byte, a blank field is no file, and too much is refused at its field", async () => {
  const params = [
    { name: "quote", type: "file" },
    { name: "photos", type: "file", list: true, optional: true },
  ];
  const { send, outputs } = await publishForm({ params });
  const upload = (...parts) => {
    const body = new FormData();
    for (const [name, bytes, filename] of parts) body.append(name, new Blob([bytes], { type: "image/png" }), filename);
    return send(body);
  };
  expect(await (await upload(["quote", "", ""])).text()).toContain("Choose a file.");
  expect(await (await send({ quote: '{"base64": "AA=="}' })).text()).toContain("Choose a file.");
  expect(await (await upload(["quote", Buffer.alloc(11 * 2 ** 20), "big"])).text()).toContain("at most 10 MB");
  await upload(["quote", Buffer.from([0, 255]), "Büro.png"], ["photos", "a", "a.png"]);
  const file = (filename, size, base64) => ({ filename, type: "image/png", size, base64 });
  expect(await outputs()).toEqual([
    [ada.email, { quote: file("Büro.png", 2, "AP8="), photos: [file("a.png", 1, "YQ==")] }],
  ]);
  expect((await upload(["quote", Buffer.alloc(10 * 2 ** 20), "largest"])).status).toBe(303);
});

test("the sender's page cannot be guessed, and shows the state but no error", async () => {
  const { send, runs } = await publishForm({}, { type: "fail", message: "the vault code is 4711" });
  const location = (await send(DESK)).headers.get("location");
  const page = await (await fetch(server.url + location)).text();
  expect([page.includes("Failed"), page.includes("4711 "), page.includes("vault")]).toEqual([true, false, false]);
  const [{ runId }] = await runs();
  for (const token of [runId, `${runId}-${"0".repeat(32)}`])
    expect((await fetch(`${server.url}/requests/${token}`)).status).toBe(404);
});

test("a person with no scope lists the forms and their own requests only, and an archived form is gone", async () => {
  const [cy, title] = [await newPerson(server), unique("Leave")];
  const { send, url, pipeline } = await publishForm({ title });
  await send(DESK);
  const location = (await send(DESK, cy.headers)).headers.get("location");
  expect(await cy.client.list("GET /api/requests")).toMatchObject([
    { title, status: "completed", url: server.url + location },
  ]);
  const urls = async () => (await cy.client.list("GET /api/forms")).map((form) => form.url);
  expect(await urls()).toContain(url);
  await server.client.request("POST /api/pipelines/:id/archive", { params: { id: pipeline } });
  expect([(await urls()).includes(url), (await send(DESK)).status]).toEqual([false, 404]);
});

test("a path has one form", async () => {
  const { path } = await publishForm();
  await expect(server.publish(fileOf({ path }))).rejects.toMatchObject({ problems: [{ code: "form-path-taken" }] });
});

test("a long text is shown again whole with what is wrong, and one past the limit is refused", async () => {
  const { send, runs } = await publishForm({ access: "anyone" });
  const again = await send({ item: "<".repeat(50_000), euros: "many" }, {});
  expect([again.status, again.headers.get("referrer-policy")]).toEqual([422, "same-origin"]);
  expect((await again.text()).includes("&lt;".repeat(50_000))).toBe(true);
  const refused = await send({ ...DESK, item: "x".repeat(1_000_000) }, {});
  expect([refused.status, await refused.text()]).toEqual([413, expect.stringContaining("a million characters")]);
  expect((await send({ ...DESK, item: "x".repeat(50_000) }, {})).status).toBe(303);
  expect(await runs()).toHaveLength(1);
});
