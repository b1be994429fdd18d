import { expect, test } from "vitest";
import { seal, unseal } from "./cipher.ts";
import { deriveKey } from "./keys.ts";

const key = deriveKey("a secret key", "secrets");

test("a sealed value opens only with its key and under its name", () => {
  const sealed = seal(key, "crm", "Zoë's token");
  expect(unseal(key, "crm", sealed)).toBe("Zoë's token");
  expect(unseal(key, "other", sealed)).toBeUndefined();
  expect(unseal(deriveKey("another key", "secrets"), "crm", sealed)).toBeUndefined();
  expect(unseal(deriveKey("a secret key", "links"), "crm", sealed)).toBeUndefined();
  expect(unseal(key, "crm", sealed.slice(0, 20))).toBeUndefined();
});

test("the same value is sealed differently each time", () => {
  expect(seal(key, "crm", "token")).not.toBe(seal(key, "crm", "token"));
});

test("a value that is already stored still opens", () => {
  expect(unseal(key, "crm", "F6qWc3auqC3B4gBg3WDZj1gXyKHrKY9RSs93YalOHdc2")).toBe("token");
});
