import { expect, test } from "vitest";
import { faultOf, objections, trial } from "../../testing/trial.ts";

const url = "https://example.com/a";

test("by default it makes one GET of at most 30 seconds", () => {
  const request = trial("http-request", { url });
  expect(request.config).toMatchObject({
    method: "GET",
    timeout: { value: 30, unit: "seconds" },
    retry: { attempts: 1 },
  });
  expect(request.run()).toEqual({ do: "call", lane: "network" });
});

test("headers and query become text, and null is left out", () => {
  const { headers, query, method } = trial("http-request", {
    url,
    method: "put",
    headers: { n: 1, gone: null },
    query: { ids: [1, 2], on: true, gone: null },
  }).config;
  expect([headers, query, method]).toEqual([{ n: "1" }, { ids: ["1", "2"], on: "true" }, "PUT"]);
});

test("only a web URL is called, and a refusal does not quote it", () => {
  const fault = faultOf(() =>
    trial("http-request", { url: "{{ secrets.url }}" }, { secrets: { url: "ftp://hunter2@example.com" } }),
  );
  expect(fault.message).toBe("URL must be a URL such as https://example.com/orders.");
});

test.each([
  [{ auth: { type: "bearer" } }, "auth.token: Authentication › Token is required."],
  [{ auth: { type: "digest" } }, "auth.type: Authentication › Type must be bearer, basic or oauth2."],
  [{ timeout: { value: 0, unit: "seconds" } }, "timeout: Timeout must be more than zero."],
  [{ retry: { attempts: 0 } }, "retry.attempts: Retry › Attempts must be at least 1."],
  [{ headers: { "a b": "{{ run.id }}" } }, 'headers: Headers has "a b", which is not the name of a header.'],
])("%j does not publish", (config, objection) => {
  expect(objections("http-request", { url, ...config })).toEqual([objection]);
});
