import { expect, test } from "vitest";
import { faultOf, objections, trial } from "../../testing/trial.ts";

const mail = { server: "smtp://mail.example.com", from: "a@example.com", to: "b@example.com", subject: "Hi" };

test("values are escaped in html, and only there", () => {
  const { text, html } = trial(
    "send-email",
    { ...mail, text: "{{ name }}", html: "<b>{{ name }}</b>" },
    { name: "<i>" },
  ).config;
  expect([text, html]).toEqual(["<i>", "<b>&lt;i&gt;</b>"]);
});

test("a list of recipients may hold expressions, and a missing one is an error", () => {
  const config = { ...mail, to: ["{{ start.payload.boss }}", mail.to] };
  expect(objections("send-email", config)).toEqual([]);
  expect(faultOf(() => trial("send-email", config)).message).toMatch(/^To must be an email address/);
});
