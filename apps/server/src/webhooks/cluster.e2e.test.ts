import { createHmac } from "node:crypto";
import { graph, serverForTest } from "@signalbox/testing";
import { setSecrets } from "@signalbox/testing/attempt";
import { postgresForFile } from "@signalbox/testing/postgres";
import { expect, test } from "vitest";

const postgres = await postgresForFile();

test.skipIf(!postgres)("a capture, a changed secret and a duplicate each hold across instances", async () => {
  const options = { args: ["--database-url", await postgres.newDatabase()] };
  const [editor, other] = [await serverForTest(options), await serverForTest(options)];
  const verify = { header: "x-signature", secret: "{{ secrets.key }}" };
  const hook = { type: "webhook", path: "orders", verify, dedupe: "{{ hook.payload }}" };
  const send = ({ url }, body, key = "") => {
    const headers = { "x-signature": createHmac("sha256", key).update(body).digest("hex") };
    return fetch(`${url}/hooks/orders`, { method: "POST", headers, body });
  };
  const capture = (method) =>
    editor.client.request(`${method} /api/pipelines/:id/captures/:node`, { params: { id: "orders", node: "hook" } });

  await editor.client.saveDraft(
    "orders",
    graph({ hook, reply: { type: "respond", body: "{{ run.id }}" } }, "hook -> reply"),
  );
  await capture("POST");
  expect((await send(other, "sample")).status).toBe(202);
  expect((await capture("GET")).outputs.payload).toBe("sample");

  await setSecrets(editor, { key: "old" });
  await editor.client.publish("orders");
  expect((await send(other, "a", "old")).status).toBe(200);
  await setSecrets(editor, { key: "new" });
  expect((await send(other, "b", "old")).status).toBe(401);

  const copies = await Promise.all([editor, other].map((server) => send(server, "b", "new")));
  expect(copies.map(({ status }) => status)).toEqual([200, 200]);
  expect(await copies[0].text()).toBe(await copies[1].text());
});
