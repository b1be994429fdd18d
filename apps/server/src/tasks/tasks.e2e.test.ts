import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { graph, milliseconds, ONE_DAY, serverForFile, serverForTest, unique } from "@signalbox/testing";
import { ALLOW_MOCKS, mockHttp, mockSmtp } from "@signalbox/testing/mocks";
import { newPerson, postJson } from "@signalbox/testing/people";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);

const asking = (config, nodes, ...paths) =>
  graph(
    {
      start: { type: "manual" },
      ask: { type: "ask", title: "A desk", timeout: ONE_DAY, ...config },
      done: { type: "finish", output: "{{ ask.decisions }}" },
      ...nodes,
    },
    ...["start -> ask:approved -> done", "ask:rejected -> done", ...paths],
  );
const tasksOf = ({ client }, query) => client.list("GET /api/tasks", { query });
const detailOf = ({ client }, { id }) => client.request("GET /api/tasks/:id", { params: { id } });
const people = (count, fields) => Promise.all(Array.from({ length: count }, () => newPerson(server, fields)));
const nameDeputy = ({ client }, { email }) => {
  const [from, until] = [-600_000, 600_000].map((offset) => new Date(Date.now() + offset).toISOString());
  return client.request("PUT /api/absence", { body: { deputy: email, from, until } });
};
const mailingTo = ({ url }) => ({ env: { SIGNALBOX_SMTP_URL: url, SIGNALBOX_MAIL_FROM: "box@example.test" } });

test("a task says what is asked, by whom and who has decided, to its owner alone", async () => {
  const group = unique("board");
  const [ann, bob] = await people(2, { groups: [group] });
  const [eve] = await people(1, { scopes: ["admin"] });
  const message = "**Why:** {{ start.payload }}";
  const pipeline = await server.publish(asking({ people: group, needs: "all", message }));
  const { runId } = await eve.client.start(pipeline, { payload: "<b>[click](https://example.com)" });
  const [[forAnn], [forBob]] = [await tasksOf(ann), await tasksOf(bob)];
  await ann.client.decide(forAnn.id, { approved: true, comment: "Fine" });
  const decision = { by: ann.email, approved: true, comment: "Fine" };
  expect(await ann.client.decide(forAnn.id, { approved: false })).toMatchObject({ recorded: false, decision });
  const detail = await detailOf(bob, forBob);
  expect(detail).toMatchObject({ runId, askedBy: { name: eve.email }, needs: 2, decisions: [decision] });
  expect(detail.messageHtml).toContain("<strong>Why:</strong> &lt;b&gt;[click](https://example.com)");
  for (const other of [ann, eve, server]) await expect(detailOf(other, forBob)).rejects.toMatchObject({ status: 404 });
  expect([await tasksOf(ann), await tasksOf(ann, { decided: true })]).toMatchObject([[], [{ status: "approved" }]]);

  await server.client.cancel(runId);
  expect(await tasksOf(bob)).toEqual([]);
  expect(await detailOf(bob, forBob)).toMatchObject({ status: "closed", outcome: "withdrawn" });
});

test("an admin hands on anybody's task, but not to themselves", async () => {
  const [ann, bob] = await people(2);
  const [eve] = await people(1, { scopes: ["admin"] });
  const { runId } = await server.startRun(asking({ people: ann.email }));
  const [{ id }] = await tasksOf(ann);
  await expect(bob.client.reassign(id, eve.email)).rejects.toMatchObject({ status: 404 });
  await expect(eve.client.reassign(id, eve.email)).rejects.toMatchObject({ status: 422 });
  const given = await eve.client.reassign(id, bob.email.toUpperCase());
  expect([await tasksOf(ann), await tasksOf(bob)]).toMatchObject([[], [{ ...given, handedFrom: ann.email }]]);
  const [{ tasks }] = await server.client.list("GET /api/runs/:id/questions", { params: { id: runId } });
  expect(tasks.map(({ person, status }) => [person, status])).toEqual([
    [ann.email, "handed-on"],
    [bob.email, "open"],
  ]);
});

test("a deputy's list has the tasks that they may decide, for as long as the person is away", async () => {
  const [ann, bob] = await people(2);
  const configs = [{}, {}, { except: bob.email }, { people: [ann.email, bob.email] }];
  for (const config of configs) await server.startRun(asking({ people: ann.email, ...config }));
  await nameDeputy(ann, bob);
  const tasks = await tasksOf(bob);
  expect(tasks.map(({ person }) => person)).toEqual([bob.email, ann.email, ann.email]);
  await bob.client.decide(tasks[1].id, { approved: true });
  expect(await server.output(tasks[1].runId)).toMatchObject([{ by: bob.email, onBehalfOf: ann.email }]);
  await ann.client.request("DELETE /api/absence");
  expect(await tasksOf(bob)).toHaveLength(1);
  expect(await tasksOf(bob, { decided: true })).toMatchObject([{ id: tasks[1].id, status: "approved" }]);
});

test("nobody decides on behalf of a disabled account, even once it is enabled again", async () => {
  const [ann, bob] = await people(2);
  await server.startRun(asking({ people: ann.email }));
  await nameDeputy(ann, bob);
  const [{ id }] = await tasksOf(bob);
  for (const disabled of [true, false]) {
    await server.client.request("PATCH /api/users/:id", { params: { id: ann.id }, body: { disabled } });
    await expect(bob.client.decide(id, { approved: true })).rejects.toMatchObject({ status: 404 });
    expect(await tasksOf(bob)).toEqual([]);
  }
});

test("a deputy who is in except does not learn the decision by trying to make it", async () => {
  const [ann, bob] = await people(2);
  await server.startRun(asking({ people: ann.email, except: bob.email }));
  await nameDeputy(ann, bob);
  const [{ id }] = await tasksOf(ann);
  await ann.client.decide(id, { approved: false, comment: "Not for Bob's eyes" });
  await expect(bob.client.decide(id, { approved: true })).rejects.toMatchObject({ code: "excepted" });
});

test("braces in a run's data take nobody out of except", async () => {
  const config = { people: "ann@example.test, bob@example.test", except: "ann@example.test, {{ start.payload }}" };
  const { runId } = await server.startRun(asking(config), "{{");
  const [{ tasks }] = await server.client.list("GET /api/runs/:id/questions", { params: { id: runId } });
  expect(tasks.map(({ person }) => person)).toEqual(["bob@example.test"]);
  const listed = asking({ ...config, except: ["board", ["{{ start.payload + '@example.test' }}"]] });
  expect(await server.startRun(listed, "{{ ann")).toMatchObject({ error: { code: "invalid-config" } });
});

test("a guest decides by a link that no reply shows, and a second tap says what was recorded", async () => {
  const chat = await mockHttp();
  const body = ["{{ ask.url }}", "{{ encodeURIComponent(ask.url) }}"];
  const tell = { type: "http-request", url: chat.url, method: "POST", body };
  const config = { people: "guest@example.test", guests: true, fields: [{ name: "limit", type: "number" }] };
  const { runId } = await server.startRun(asking(config, { tell }, "ask:notify -> tell"));
  await expect.poll(() => chat.requests).toHaveLength(1);
  const [link] = /http[^"\\]+/.exec(JSON.stringify(chat.requests[0].body));
  expect(await (await server.fetch(`/api/runs/${runId}/journal`)).text()).not.toContain(link.slice(-20));
  const post = async (fields) => {
    const reply = await fetch(link, { method: "POST", body: new URLSearchParams(fields) });
    return [reply.status, /<h1.*?>(.*?)</.exec(await reply.text())[1]];
  };
  expect(await (await fetch(link)).text()).toContain("A desk");
  expect(await post({ approved: "true" })).toEqual([422, "A desk"]);
  for (const _ of [1, 2]) expect(await post({ approved: "true", limit: "5" })).toEqual([200, "Thank you"]);
  expect(await post({ approved: "false" })).toEqual([410, "Already answered"]);
  expect(await (await postJson(link, { approved: false })).json()).toMatchObject({ recorded: false });
  expect(await server.output(runId)).toMatchObject([{ by: "guest@example.test", via: "link", fields: { limit: 5 } }]);
});

test("the server mails each person and reminds them, through a refusal and a kill", async () => {
  let isDown = true;
  const notNow = Object.assign(new Error("Not now"), { responseCode: 451 });
  const smtp = await mockSmtp({ onRcptTo: (_address, _session, done) => done(isDown ? notNow : undefined) });
  const own = await serverForTest(mailingTo(smtp));
  const { runId } = await own.startRun(asking({ people: "ann@example.test", remind: milliseconds(1500) }));
  const task = async () =>
    (await own.client.list("GET /api/runs/:id/questions", { params: { id: runId } }))[0].tasks[0];
  await expect.poll(task).toMatchObject({ mailError: expect.stringContaining("Not now") });
  await own.kill();
  isDown = false;
  await own.start();
  await expect
    .poll(() => smtp.mails.map(({ subject }) => subject))
    .toEqual(expect.arrayContaining(["A desk", "Reminder: A desk"]));
  expect(smtp.mails[0].text).toContain(`${own.url}/tasks/${(await task()).id}`);
});

test("erasure takes the mail about a run's tasks that is still to be sent", async () => {
  const unanswered = [];
  const own = await serverForTest(
    mailingTo(await mockSmtp({ onRcptTo: (_to, _session, done) => unanswered.push(done) })),
  );
  const guest = `${unique("guest")}@example.test`;
  const { runId, pipeline } = await own.startRun(asking({ people: "{{ start.payload }}", guests: true }), guest);
  await expect.poll(() => unanswered).toHaveLength(1);
  await own.client.cancel(runId);
  await own.client.request("POST /api/bulk/erase", { body: { pipeline } });
  expect(readdirSync(own.data).filter((name) => readFileSync(join(own.data, name)).includes(guest))).toEqual([]);
  unanswered[0](new Error("Never mind"));
});

test("the inbox has each wait's title, and can be narrowed to those that have one", async () => {
  const hold = (title) => ({ type: "long-wait", signal: unique("S"), timeout: ONE_DAY, title });
  const file = asking(
    { people: "ann@example.test", timeout: milliseconds(600_000), remind: ONE_DAY },
    { named: hold("Sign it"), plain: hold() },
    ...["start -> named", "start -> plain"],
  );
  const { pipeline, runId } = await server.startRun(file);
  const titles = async (query) =>
    (await server.client.list("GET /api/inbox", { query: { pipeline, limit: 1, ...query } })).map(({ title }) => title);
  expect(await titles()).toEqual(["A desk", "Sign it", undefined]);
  for (const q of [undefined, runId]) expect(await titles({ titled: true, q })).toEqual(["A desk", "Sign it"]);
});
