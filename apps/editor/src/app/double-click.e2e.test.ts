import { sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { describe, expect, test } from "vitest";

const server = await serverForFile();
const open = browserForFile(server);

const button = (within, name) => within.getByRole("button", { name, exact: true }).first();
async function throughDialog(page, opener, name) {
  // The dialog must outlast the second half of the double click that opens it.
  await button(page, opener).dblclick({ delay: 30 });
  return button(page.getByRole("dialog"), name);
}

/** Each gives a page, its button that sends, and the request that it sends. */
const SENDERS = {
  async Publish() {
    const { id } = await server.client.saveDraft(unique("p"), sequence({}));
    const page = await open(`/pipelines/${id}`);
    return [page, await throughDialog(page, "Publish", "Publish"), /^POST .*publish(?!.*dryRun=true)/];
  },
  async Create() {
    const page = await open("/pipelines");
    return [page, await throughDialog(page, "New pipeline", "Create"), /^PUT .*pipelines\/[^/]+$/];
  },
  async Extend() {
    const { runId } = await server.startRun(waitingFor(unique("Paid")), { key: "4711" });
    const page = await open(`/runs/${runId}`);
    return [page, await throughDialog(page, "Extend", "Extend"), /^(POST|PUT) .*\/waits\//];
  },
  async Retry() {
    const { runId } = await server.startRun(sequence({ broken: { type: "fail", message: "No" } }));
    const page = await open(`/runs/${runId}`);
    return [page, await throughDialog(page, "Retry", "Retry"), /^POST .*retry$/];
  },
  async "a new token"() {
    const page = await open("/settings?tab=tokens");
    const create = await throughDialog(page, "New token", "Create");
    await page.getByLabel("Name").fill(unique("token"));
    await page.getByRole("checkbox", { name: /^read/ }).click();
    return [page, create, /^POST .*tokens$/];
  },
};

/** Gives the replies to the requests that `press` sets off. */
async function sentBy(name, press) {
  const [page, sender, pattern] = await SENDERS[name]();
  const fits = (request) => pattern.test(`${request.method()} ${request.url()}`);
  const sent = [];
  page.on("request", (request) => fits(request) && sent.push(request));
  const answered = page.waitForResponse((response) => fits(response.request()) && response.ok());
  await sender.hover();
  await press(page, sender, answered);
  await answered;
  // A request of the page's own gives any that the press set off the time to show.
  await page.evaluate(() => fetch("/api/me"));
  const responses = await Promise.all(sent.map((request) => request.response()));
  // A new pipeline tries ids until one is free.
  return responses.filter((response) => response.status() !== 412);
}

describe.each(Object.keys(SENDERS))("%s is sent once", (name) => {
  test("when pressed twice before the page can draw", async () => {
    const pressTwice = (_, sender) =>
      sender.evaluate(async (element) => {
        element.click();
        // Between two events a browser runs its microtasks, but perhaps no timer.
        for (let turn = 0; turn < 10; turn++) await undefined;
        element.click();
      });
    expect(await sentBy(name, pressTwice)).toHaveLength(1);
  });

  test("when the reply comes between the halves of a double click", async () => {
    async function slowDoubleClick(page, sender, answered) {
      await sender.click();
      await answered;
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
    expect(await sentBy(name, slowDoubleClick)).toHaveLength(1);
  });
});
