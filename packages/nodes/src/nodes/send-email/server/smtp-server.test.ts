import { expect, test } from "vitest";
import { needsTls, smtpServerOf } from "./smtp-server.ts";

// Nothing is connected to: the rule only looks at the address.
const [PUBLIC, PRIVATE] = ["1.2.3.4", "10.0.0.25"];

test.each([
  ["smtp://ann:pw@mail.test", PUBLIC, true],
  ["smtp://ann:pw@mail.test", `::ffff:${PUBLIC}`, true],
  ["smtp://ann:pw@mail.test?ignoreTLS=true", PUBLIC, true],
  ["smtp://ann:pw@mail.test?requireTLS=false", PUBLIC, false],
  ["smtp://ann:pw@mail.test", PRIVATE, false],
  ["smtp://mail.test", PUBLIC, false],
  ["smtp://mail.test?requireTLS", PRIVATE, true],
])("%s at %s needs TLS: %s", (url, address, needed) => {
  expect(needsTls(smtpServerOf(url), address)).toBe(needed);
});
