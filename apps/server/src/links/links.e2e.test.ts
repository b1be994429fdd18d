import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { milliseconds, ONE_DAY, sequence, serverForFile, serverForTest, unique } from "@signalbox/testing";
import { journalOf, setSecrets } from "@signalbox/testing/attempt";
import { browserForFile } from "@signalbox/testing/browser";
import { ALLOW_MOCKS, mockHttp, mockSmtp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const open = browserForFile(server);
const PHONE = { token: null, javaScriptEnabled: false, viewport: { width: 360, height: 740 } };
const TEMPLATE = new URL("../../../../examples/email-approval.pipeline.json", import.meta.url);

const post = (link, body) => fetch(link, { method: "POST", body });
const headingOf = async (reply) => /<h1.*?>(.*?)</.exec(await (await reply).text())[1];

/** Parks a run, and gives the link that it sends. */
async function park(params, config = {}, models = {}) {
  const [signal, chat] = [unique("Decision"), await mockHttp()];
  const hold = { type: "long-wait", signal, timeout: ONE_DAY, continueOnTimeout: true, ...config };
  const file = sequence({ hold, done: { type: "finish", output: "{{ hold.payload }}" } }, "hold:waiting -> ask");
  file.nodes.push({
    id: "ask",
    type: "http-request",
    config: { url: chat.url, method: "POST", body: "{{ hold.url }}" },
  });
  const { runId } = await server.startRun({ ...file, signals: { [signal]: { params } }, models });
  await expect.poll(() => chat.requests).toHaveLength(1);
  return { runId, link: chat.requests[0].body };
}

test("the email approval template: a signed webhook, an email, a tap on Approve, and the HTTP call", async () => {
  const [smtp, api] = [await mockSmtp(), await mockHttp()];
  await setSecrets(server, { refundWebhook: "the signing key", smtp: smtp.url });
  const env = {
    MAIL_FROM: "box@example.test",
    APPROVER_EMAIL: "manager@example.test",
    REFUND_URL: `${api.url}/refunds`,
  };
  for (const [name, value] of Object.entries(env))
    await server.client.request("PUT /api/env/:name", { params: { name }, body: { value } });
  await server.publish(JSON.parse(readFileSync(TEMPLATE, "utf8")));

  const body = JSON.stringify({ id: "r-7", customer: "Zoë", amount: 25 });
  const signature = `sha256=${createHmac("sha256", "the signing key").update(body).digest("hex")}`;
  const headers = { "content-type": "application/json", "x-signature": signature };
  const { runId } = await (
    await fetch(`${server.url}/hooks/refund-requests`, { method: "POST", headers, body })
  ).json();
  await expect.poll(() => smtp.mails).toMatchObject([{ to: ["manager@example.test"] }]);

  const [link] = /http\S+/.exec(smtp.mails[0].text);
  const page = await open(link, PHONE);
  await page.getByRole("heading", { name: "Refund r-7" }).waitFor();
  await page.getByLabel("Comment").fill("Go ahead");
  expect(api.requests).toEqual([]);
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByRole("heading", { name: "Thank you" }).waitFor();

  expect(await server.output(runId)).toEqual({ refunded: true });
  expect(api.requests.map((request) => JSON.parse(request.body))).toEqual([
    { id: "r-7", amount: 25, comment: "Go ahead" },
  ]);
  await page.goto(link);
  await page.getByRole("heading", { name: "Already answered" }).waitFor();
});

test("a form with a mistake keeps what was typed, and Enter does not approve", async () => {
  const params = [
    { name: "approved", type: "boolean" },
    { name: "boxes", type: "integer", list: true },
    { name: "shipTo", type: "Address" },
  ];
  const schema = { type: "object", properties: { street: { type: "string", minLength: 3 } }, required: ["street"] };
  const { runId, link } = await park(
    params,
    { title: "<i>Ship?</i>", message: "x".repeat(300) },
    { Address: { schema } },
  );
  const page = await open(link, PHONE);
  const reject = () => page.getByRole("button", { name: "Reject" }).click();
  expect(await page.getByRole("heading").textContent()).toBe("<i>Ship?</i>");
  expect((await page.getByRole("main").boundingBox()).width).toBeLessThan(PHONE.viewport.width);

  await page.getByLabel("Boxes").fill("1\n</textarea>");
  await page.getByLabel("Street").fill('"A');
  await reject();
  await page.getByText("is not a whole number").waitFor();
  expect(await page.getByLabel("Boxes").inputValue()).toBe("1\n</textarea>");
  await page.getByLabel("Boxes").fill("1\n2");
  await reject();
  await page
    .getByRole("alert")
    .getByText(/street/)
    .waitFor();
  expect(await page.getByLabel("Street").inputValue()).toBe('"A');

  await page.getByLabel("Street").fill("High St");
  await page.getByLabel("Street").press("Enter");
  await reject();
  expect(await server.output(runId)).toEqual({ approved: false, boxes: [1, 2], shipTo: { street: "High St" } });
});

test("opening a link changes nothing and leaks nothing; of two answers one counts", async () => {
  const { runId, link } = await park([]);
  const { status, headers } = await fetch(`${link}?approved=true`);
  expect([status, headers.get("referrer-policy"), headers.get("cache-control")]).toEqual([
    200,
    "no-referrer",
    "no-store",
  ]);
  const delivered = await Promise.all([0, 1].map(async (n) => (await (await post(link, `${n}`)).json()).delivered));
  expect(delivered.toSorted()).toEqual([false, true]);
  expect(await server.output(runId)).toBe(delivered.indexOf(true));
  expect((await journalOf(server, runId)).filter(({ kind }) => kind === "event")).toMatchObject([
    { by: { kind: "link" } },
  ]);
  expect(await headingOf(post(link, new URLSearchParams()))).toBe("Already answered");
});

test("Reject needs no other field; a double tap is thanked, and a second person is told what was recorded", async () => {
  const { runId, link } = await park([
    { name: "approved", type: "boolean" },
    { name: "costCentre", type: "string" },
    { name: "comment", type: "string", optional: true },
  ]);
  const [first, second] = [await open(link, PHONE), await open(link, PHONE)];
  await first.getByLabel("Comment").fill("Too <b>dear</b>");
  await first.getByRole("button", { name: "Reject" }).click();
  await first.getByRole("heading", { name: "Thank you" }).waitFor();
  expect(await server.output(runId)).toEqual({ approved: false, comment: "Too <b>dear</b>" });
  expect(await headingOf(post(link, new URLSearchParams("approved=false&comment=Too <b>dear</b>")))).toBe("Thank you");

  await second.getByLabel("Cost centre").fill("7");
  await second.getByRole("button", { name: "Approve" }).click();
  await second.getByText("yours was not recorded").waitFor();
  expect(await second.getByRole("definition").allInnerTexts()).toEqual(["Rejected", "Too <b>dear</b>"]);
  expect(await (await post(link, "{}")).json()).toEqual({ delivered: false, approved: false });
});

test("of an answer that came another way, a link shows only the decision", async () => {
  const { runId, link } = await park([
    { name: "approved", type: "boolean" },
    { name: "note", type: "string" },
  ]);
  const [{ answerWith: signal }] = (await server.client.run(runId)).waits;
  await server.client.answer(runId, { signal, payload: { approved: true, note: "Internal" } });
  const page = await (await fetch(link)).text();
  expect(["another way", "Approved", "Internal"].map((words) => page.includes(words))).toEqual([true, true, false]);
});

test("a link says whether it has expired or was withdrawn", async () => {
  const [late, cancelled] = [await park([], { timeout: milliseconds(1500) }), await park([])];
  await server.client.cancel(cancelled.runId);
  expect(await headingOf(fetch(cancelled.link))).toBe("This link is no longer open");
  await server.output(late.runId);
  expect(await headingOf(fetch(late.link))).toBe("This link has expired");
  expect(await (await post(late.link, "{}")).json()).toEqual({ delivered: false });
});

test("a link whose answer went to a handler says that it has been used", async () => {
  const signal = unique("Decision");
  const file = sequence({
    hold: { type: "long-wait", signal, timeout: ONE_DAY, continueOnTimeout: true },
    done: { type: "finish", output: "{{ hold.url }}" },
  });
  file.nodes.push({ id: "handler", type: "on-signal", config: { signal } });
  const { runId } = await server.startRun(file);
  await server.client.answer(runId, { signal });
  expect(await headingOf(fetch(await server.output(runId)))).toBe("Already answered");
});

test("wrong links are refused, and then rate-limited", async () => {
  const own = await serverForTest();
  const statuses = [];
  for (let guess = 0; guess < 25; guess++) statuses.push((await fetch(`${own.url}/links/guess-${guess}`)).status);
  expect([...new Set(statuses)]).toEqual([404, 429]);
});

test("a page shows only the beginning of a message of megabytes", async () => {
  const { link } = await park([], { message: '{{ "x".repeat(2000000) }}' });
  expect(/x{1000,}./.exec(await (await fetch(link)).text())[0]).toBe(`${"x".repeat(100_000)}…`);
});
