import { configFromCurl } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { credentialsIn, withHiddenCredentials, withSecrets } from "./credentials.ts";

const LONG = "AIzaSyD-0123456789abcdefghij";

test.each([
  ["-H 'Authorization: Bearer s3cr3t'", "s3cr3t", '"Bearer {{ secrets.s }}"'],
  ["-H 'Authorization: Basic YTpi'", "YTpi", '"Basic {{ secrets.s }}"'],
  ["--oauth2-bearer s3cr3t", "s3cr3t", '"token":"{{ secrets.s }}"'],
  ["-u ada:s3cr3t", "s3cr3t", '"username":"ada","password":"{{ secrets.s }}"'],
  ["-u sk_test_4eC39:", "sk_test_4eC39", '"username":"{{ secrets.s }}"'],
  ["-H 'X-API-Key: s3cr3t'", "s3cr3t", '"x-api-key":"{{ secrets.s }}"'],
  ["-H 'PRIVATE-TOKEN: s3cr3t'", "s3cr3t", '"private-token":"{{ secrets.s }}"'],
  ["-b 'session=s3cr3t'", "session=s3cr3t", '"cookie":"{{ secrets.s }}"'],
  ["-G -d a=1 -d api_key=s3cr3t -d b=2", "s3cr3t", "?a=1&api_key={{ secrets.s }}&b=2"],
  [`-G -d key=${LONG}`, LONG, "?key={{ secrets.s }}"],
  ["--data-urlencode 'client_secret=a&b c'", "a&b c", "client_secret={{ encodeURIComponent(secrets.s) }}"],
  [`--json '{"user":{"password":"s3cr3t"}}'`, "s3cr3t", '{"password":"{{ secrets.s }}"}'],
  [`--json '{"id":7300000000000000123,"token":"s3cr3t"}'`, "s3cr3t", '\\"token\\":\\"{{ secrets.s }}\\"'],
])("the credential in curl %s is found, and a secret takes its place", (options, value, written) => {
  const config = configFromCurl(`curl https://example.com/a ${options}`);
  expect(credentialsIn(config).map((credential) => credential.value)).toEqual([value]);
  const guarded = withSecrets(config, new Map([[value, "s"]]));
  expect(JSON.stringify(guarded)).toContain(written);
  expect(credentialsIn(guarded)).toEqual([]);
});

test("a password in a URL is found as the server would read it", () => {
  expect(credentialsIn({ url: "smtps://ada:p%40ss+1@example.com" })).toEqual([{ name: "password", value: "p@ss+1" }]);
});

test("what only sounds like a credential is none", () => {
  const config = {
    url: "https://example.com/a?key=4711&pageToken=abc&token={{ start.payload.token }}",
    headers: { "idempotency-key": "k-1", authorization: "Bearer $TOKEN" },
    body: { key: LONG, max_tokens: "100", author: "Ada", link: "{{ base + '?token=' + id }}" },
    auth: { type: "oauth2", tokenUrl: "https://example.com/token", clientSecret: "{{ secrets.shop }}" },
  };
  expect(credentialsIn(config)).toEqual([]);
  expect(withSecrets(config, new Map())).toEqual(config);
});

test("a sample keeps its shape and its data, and loses its credentials", () => {
  const sample = (hidden) => ({
    payload: { amount: 5, key: "4711", next: `https://example.com/?sig=${hidden}&n=2` },
    headers: { authorization: `Bearer ${hidden}`, "set-cookie": [hidden] },
    query: { api_key: hidden, page: "2" },
  });
  expect(withHiddenCredentials(sample("s3cr3t"))).toEqual(sample("[hidden]"));
});
