import { expect, test } from "vitest";
import { AddressGuard, isPublicAddress } from "./address-guard.ts";

// These tests only classify text. None of them opens a connection or looks up a name.

test.each(
  `0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.7 100.64.0.1
   198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ::ffff:127.0.0.1
   ::ffff:a00:1 ::7f00:1 ::ffff:0:7f00:1 64:ff9b::7f00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1`.split(/\s+/),
)("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each("1.2.3.4 172.15.255.255 172.32.0.1 100.128.0.1 2600::1 ::ffff:1.2.3.4 64:ff9b::102:304".split(" "))(
  "%s is public",
  (address) => expect(isPublicAddress(address)).toBe(true),
);

test("a host is allowed by its name, its address or its range, and no other with it", () => {
  const guard = new AddressGuard(["CRM.internal", "127.0.0.1", "[::1]", "10.8.0.0/16"]);
  expect(guard.allows("crm.internal.", "192.168.0.5")).toBe(true);
  expect(guard.allows("localhost", "127.0.0.1")).toBe(true);
  expect(guard.allows("localhost", "::ffff:7f00:1")).toBe(true);
  expect(guard.allows("localhost", "0:0:0:0:0:0:0:1")).toBe(true);
  expect(guard.allows("db", "10.8.3.4")).toBe(true);
  expect(guard.allows("db", "10.9.3.4")).toBe(false);
  expect(guard.allows("sub.crm.internal", "192.168.0.5")).toBe(false);
  expect(guard.allows("localhost", "127.0.0.2")).toBe(false);
});

test("the refusal of an address says how to allow it", () => {
  const guard = new AddressGuard([]);
  expect(guard.literalRefusal("[fd12::1]")).toMatchObject({
    code: "host-not-allowed",
    message: expect.stringMatching(/--allow-host fd12::1$/),
  });
  expect(guard.literalRefusal("1.2.3.4")).toBeUndefined();
});
