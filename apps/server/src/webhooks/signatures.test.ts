import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { checkSignature } from "./signatures.ts";

const hmac = (key, text) => createHmac("sha256", key).update(text).digest("hex");
const SENT = 1_614_265_330;

// GitHub's and Standard Webhooks' are the examples that they publish. Stripe's second signature is what
// `webhooks.generateTestHeaderString` of its SDK, stripe 23.4.0, gives. Svix's and Twilio's were made by svix 1.99.1
// and twilio 6.3.1. Slack's and Shopify's pass the checks of @slack/bolt 4.7.3 and @shopify/shopify-api 11.14.1.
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
  svix: {
    verify: { preset: "standard-webhooks", secret: "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw" },
    headers: {
      "svix-id": "msg_1",
      "svix-timestamp": `${SENT}`,
      "svix-signature": "v1,0Ap/DvfB2PZ58H+Dzuo0a97wcF+ob3vHhQx8WnSrJtU=",
    },
    body: '{"a":"Zoë"}',
  },
  slack: {
    verify: { preset: "slack", secret: "made-up-signing" },
    headers: {
      "x-slack-request-timestamp": `${SENT}`,
      "x-slack-signature": "v0=a2d3498bb27fa31718244cfe6db5ebcdcf52a0252293d0ab62fa82759cd0d193",
    },
    body: '{"a":"Zoë"}',
  },
  shopify: {
    verify: { preset: "shopify", secret: "made-up-shop-secret" },
    headers: { "x-shopify-hmac-sha256": "DgED8iXYs5eeUjCfp9LQipNckQkUR8QvDOTzKjtgu30=" },
    body: '{"a":"Zoë"}',
  },
  "twilio, a form signed with the port": {
    verify: { preset: "twilio", secret: "made-up-auth-token" },
    url: "https://box.example.test/hooks/sms?from=a%20b",
    headers: {
      "content-type": "application/x-www-form-urlencoded",
      "x-twilio-signature": "sjQrf6+F/jUTe2YTdEUuFky50G8=",
    },
    body: "To=%2B15550100&Body=Zo%C3%AB+%26+co&MediaUrl=b&MediaUrl=a&CallSid=CA1&Call=z",
  },
  "twilio, JSON": {
    verify: { preset: "twilio", secret: "made-up-auth-token" },
    url: "https://box.example.test/hooks/sms?bodySHA256=7bc2c0320d65f34516a6a91481b588f16a20a2c1ebf450a68e362111f02c102f",
    headers: { "x-twilio-signature": "d6t9t4exikGZCgA8wxycZgUvHEw=" },
    body: '{"a":"Zoë"}',
  },
  "SHA-512 in base64": {
    verify: { header: "x-signature", secret: "key", algorithm: "sha512" },
    headers: { "x-signature": createHmac("sha512", "key").update("Zoë").digest("base64") },
    body: "Zoë",
  },
  plain: {
    verify: { header: "X-Signature", secret: "key" },
    headers: { "x-signature": hmac("key", "Zoë").toUpperCase() },
    body: "Zoë",
  },
};

const checking =
  ({ verify, url, headers, body, secondsLater = 0 }) =>
  () =>
    checkSignature(verify, { url, headers, bodies: [Buffer.from(body)] }, (SENT + secondsLater) * 1000);

test.each(Object.entries(SIGNED))("%s: only the signed body with the right secret passes", (_, signed) => {
  expect(checking(signed)).not.toThrow();
  expect(checking({ ...signed, body: `${signed.body} ` })).toThrow(/does not match/);
  expect(checking({ ...signed, verify: { ...signed.verify, secret: "whsec_b3RoZXI=" } })).toThrow(/does not match/);
  expect(checking({ ...signed, headers: {} })).toThrow(/has no .* header/);
});

test.each(["stripe", "standard", "svix", "slack"])("%s: a signature is good for five minutes either way", (name) => {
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
