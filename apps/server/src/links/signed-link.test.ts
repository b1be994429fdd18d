import { expect, test } from "vitest";
import { createLinks } from "./signed-link.ts";

const WAIT = "0mtq3v8x1000ab12-11-10";
const links = createLinks({ secretKey: "one key", publicUrl: "https://box.example/flows" });
const token = links.linkTo(WAIT).split("/").at(-1);

test("a link stands on the public URL and names its wait", () => {
  expect(links.linkTo(WAIT)).toMatch(/^https:\/\/box\.example\/flows\/links\/[\da-z-]{57}$/);
  expect(links.waitOf(token)).toBe(WAIT);
});

test("a link with any character changed, dropped or added is refused", () => {
  const changed = [...token].flatMap((_, at) =>
    [..."0123456789abcdefghijklmnopqrstuvwxyzABZ-_.é", "", `${token[at]}0`].map(
      (other) => token.slice(0, at) + other + token.slice(at + 1),
    ),
  );
  expect(changed.filter((guess) => guess !== token && links.waitOf(guess) !== undefined)).toEqual([]);
  expect(links.waitOf("")).toBeUndefined();
});

test("another key's link is refused", () => {
  expect(createLinks({ secretKey: "another key", publicUrl: "" }).waitOf(token)).toBeUndefined();
});

test("a link is found in text, also escaped or inside base64, and nothing that only looks like one", () => {
  const link = links.linkTo(WAIT);
  const inBase64 = ["", "a", "ab"].flatMap((before) =>
    ["base64", "base64url"].flatMap((alphabet) =>
      ["", " and more"].map((after) => Buffer.from(before + link + after).toString(alphabet)),
    ),
  );
  for (const text of [link, token, encodeURIComponent(link), `<a href="${link}">x`, ...inBase64]) {
    expect([...links.findIn(text).values()], text).toEqual([WAIT]);
  }
  expect(links.findIn(`${WAIT}-${"0".repeat(25)}`).size).toBe(0);
});
