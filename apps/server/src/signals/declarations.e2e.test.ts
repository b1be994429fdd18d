import { serverForFile, unique } from "@signalbox/testing";
import { describe, expect, test } from "vitest";

const server = await serverForFile();

describe.each([
  ["signals", (description) => ({ description, params: [] })],
  ["models", (description) => ({ schema: { type: "object", description } })],
])("/api/%s", (kind, declaring) => {
  function declaration() {
    const url = `${server.url}/api/${kind}/${unique("D")}`;
    return (method, headers, text) =>
      fetch(url, {
        method,
        headers: { authorization: `Bearer ${server.token}`, "content-type": "application/json", ...headers },
        body: text && JSON.stringify(declaring(text)),
      });
  }

  test("a change or deletion with an ETag that is out of date is refused, and changes nothing", async () => {
    const send = declaration();
    const first = (await send("PUT", {}, "first")).headers.get("etag");
    expect((await send("GET")).headers.get("etag")).toBe(first);
    const second = (await send("PUT", { "if-match": first }, "second")).headers.get("etag");
    expect((await send("PUT", { "if-match": first }, "third")).status).toBe(412);
    expect((await send("DELETE", { "if-match": first })).status).toBe(412);
    expect(await (await send("GET")).json()).toMatchObject(declaring("second"));
    expect((await send("DELETE", { "if-match": `W/${second}` })).status).toBe(204);
    expect((await send("PUT", { "if-match": second }, "fourth")).status).toBe(412);
  });

  test("a star asks only whether the name is declared", async () => {
    const send = declaration();
    const statuses = [];
    for (const header of ["if-match", "if-none-match", "if-none-match", "if-match"])
      statuses.push((await send("PUT", { [header]: "*" }, header)).status);
    expect(statuses).toEqual([412, 200, 412, 200]);
  });
});
