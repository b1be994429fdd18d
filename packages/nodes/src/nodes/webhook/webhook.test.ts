import { expect, test } from "vitest";
import { faultOf, objections, trial } from "../../testing/trial.ts";

const secret = "{{ secrets.hook }}";

test("it listens for POST, and leaves dedupe for later", () => {
  expect(trial("webhook", { path: "shop/paid", dedupe: "{{ node.payload.id }}" }).config).toEqual({
    path: "shop/paid",
    method: "POST",
  });
});

test.each(["/paid", "a//b", "a/../b", "a b", "a?b", "a/:", "a:b", "a/*", "{{ vars.path }}"])(
  "%j is no path",
  (path) => {
    expect(objections("webhook", { path })).toEqual([expect.stringMatching(/^path: Path may hold only/)]);
  },
);

test("a path names each parameter once, and an allowed origin has no path", () => {
  expect(objections("webhook", { path: ":shop/orders/:id", allowOrigins: ["*", "http://localhost:3000"] })).toEqual([]);
  expect(objections("webhook", { path: ":id/:id" })).toEqual([expect.stringContaining("names a parameter twice")]);
  expect(objections("webhook", { path: "a", allowOrigins: ["https://a.test/"] })).toEqual([
    expect.stringContaining("an origin with no path"),
  ]);
});

test("a signature needs a provider or a header", () => {
  expect(objections("webhook", { path: "a", verify: { secret, preset: "github" } })).toEqual([]);
  expect(objections("webhook", { path: "a", verify: { secret } })).toEqual([
    "verify.header: Verify signature › Header is required unless a Provider is chosen.",
  ]);
});

test.each([[{}], [{ hook: "" }]])("with the secrets %j nothing can be verified", (secrets) => {
  expect(
    faultOf(() => trial("webhook", { path: "a", verify: { secret, preset: "github" } }, { secrets })),
  ).toMatchObject({ code: "invalid-config" });
});
