import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { freePort, graph, ONE_DAY, serverForFile } from "@signalbox/testing";
import { browserForFile } from "@signalbox/testing/browser";
import { afterAll, expect, test } from "vitest";

const port = await freePort();
const publicUrl = `https://localhost:${port}`;
const server = await serverForFile({ args: ["--public-url", publicUrl] });
const open = browserForFile(server);

const SELF_SIGNED = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -";
const pem = execFileSync("openssl", SELF_SIGNED.split(" "), { stdio: "pipe" });
// As the manual's nginx does, it passes Host on and says that the request came over TLS.
const proxy = createServer({ key: pem, cert: pem }, (incoming, outgoing) => {
  const headers = { ...incoming.headers, "x-forwarded-proto": "https" };
  const upstream = request(server.url + incoming.url, { method: incoming.method, headers }, (reply) =>
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
  );
  outgoing.on("close", () => upstream.destroy());
  incoming.pipe(upstream.on("error", () => outgoing.destroy()));
});
await once(proxy.listen(port, "127.0.0.1"), "listening");
afterAll(() => proxy.close().closeAllConnections());

test("behind a TLS proxy the printed link signs in, pages change and stay live, and a wait's link answers", async () => {
  const nodes = {
    hook: { type: "webhook", path: "refund" },
    hold: { type: "long-wait", signal: "Decided", timeout: ONE_DAY, title: "Refund?" },
    reply: { type: "respond", body: "{{ hold.url }}" },
  };
  const signals = { Decided: { params: [{ name: "approved", type: "boolean" }] } };
  await server.publish({ ...graph(nodes, "hook -> hold:waiting -> reply"), name: "Refunds", signals });
  const outside = { token: null, baseURL: publicUrl, ignoreHTTPSErrors: true };
  const editor = await open(/https:\S+\?token=\S+/.exec(server.log)[0], outside);
  await editor.getByRole("link", { name: "Look around first" }).click();
  await editor.getByRole("link", { name: "Runs", exact: true }).click();
  expect(await editor.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);

  const link = await (await editor.request.post("/hooks/refund")).text();
  expect(link).toContain(`${publicUrl}/links/`);
  const row = editor.getByRole("main").getByText("Refunds").locator("visible=true");
  await row.first().waitFor();
  const phone = await open(link, { ...outside, hasTouch: true, viewport: { width: 360, height: 740 } });
  await phone.getByRole("button", { name: "Approve" }).tap();
  await phone.getByRole("heading", { name: "Thank you" }).waitFor();
  await editor.getByRole("main").getByText("Completed").locator("visible=true").first().waitFor();

  await editor.getByRole("button", { name: "Account" }).click();
  await editor.getByRole("menuitem", { name: "Sign out" }).click();
  await editor.getByRole("heading", { name: "Sign in to Signalbox" }).waitFor();
  expect(await editor.context().cookies()).toEqual([]);
});
