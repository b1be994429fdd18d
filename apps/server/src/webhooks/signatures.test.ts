import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { checkSignature } from "./signatures.ts";

const hmac = (key, text) => createHmac("sha256", key).update(text).digest("hex");
const SENT = 1_614_265_330;

// GitHub's and Standard Webhooks' are the examples that they publish. Stripe's second signature is what
// `webhooks.generateTestHeaderString` of its SDK, stripe 23.4.0, gives.
const SIGNED = {
  github: {
    verify: { preset: "github", secret: "It's a Secret to Everybody" },
    headers: { "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17" },
    body: "Hello, World!",
  },
  standard: {
    verify: { preset: "standard-webhooks", secret: "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw" },
    headers: {
      "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
      "webhook-timestamp": `${SENT}`,
      "webhook-signature": "v1,AAAA v1a,AAAA v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
    },
    body: '{"test": 2432232314}',
  },
  stripe: {
    verify: { preset: "stripe", secret: "whsec_test_secret" },
    headers: {
      "stripe-signature": `t=${SENT},v1=${hmac("old", "")},v1=888b75b0fe41f008447e52c80637903c15b35fed0190e3815293f5371b7f989a`,
    },
    body: '{"id":"evt_1","name":"Zoë"}',
  },
  plain: {
    verify: { header: "X-Signature", secret: "key" },
    headers: { "x-signature": hmac("key", "Zoë").toUpperCase() },
    body: "Zoë",
  },
};

const checking =
  ({ verify, headers, body, secondsLater = 0 }) =>
  () =>
    checkSignature(verify, headers, Buffer.from(body), (SENT + secondsLater) * 1000);

test.each(Object.entries(SIGNED))("%s: only the signed body with the right secret passes", (_, signed) => {
  expect(checking(signed)).not.toThrow();
  expect(checking({ ...signed, body: `${signed.body} ` })).toThrow(/does not match/);
  expect(checking({ ...signed, verify: { ...signed.verify, secret: "whsec_b3RoZXI=" } })).toThrow(/does not match/);
  expect(checking({ ...signed, headers: {} })).toThrow(/has no .* header/);
});

test.each(["stripe", "standard"])("%s: a signature is good for five minutes either way", (name) => {
  for (const secondsLater of [-300, 300]) expect(checking({ ...SIGNED[name], secondsLater })).not.toThrow();
  for (const secondsLater of [-301, 301]) expect(checking({ ...SIGNED[name], secondsLater })).toThrow(/5 minutes/);
});

test("Stripe's v0 scheme does not count", () => {
  const headers = { "stripe-signature": SIGNED.stripe.headers["stripe-signature"].replaceAll("v1=", "v0=") };
  expect(checking({ ...SIGNED.stripe, headers })).toThrow(/does not match/);
});

test("a secret that decodes to nothing verifies nothing", () => {
  const verify = { preset: "standard-webhooks", secret: "whsec_" };
  expect(checking({ ...SIGNED.standard, verify })).toThrow(/not whsec_ followed by base64/);
});
