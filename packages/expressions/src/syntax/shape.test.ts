import { expect, test } from "vitest";
import { templateShape } from "./shape.ts";

const shape = (text) => templateShape(text, (name) => (name === "old" ? "fresh" : name));

test.each([
  ["a {{b.c+'d'}}", 'a {{ b["c"] + "d" /* why */ }}', true],
  ["{{ list.map(item => item.old) }}", "{{ list.map(item => item.fresh) }}", true],
  ["{{ list[place].old }}", "{{ list[place].fresh }}", true],
  ["{{ node.old }}", "{{ node.fresh }}", false],
  ["{{ { old: 1 } }}", "{{ { fresh: 1 } }}", false],
  ["{{ a.b }}", "{{ a[b] }}", false],
  ["{{ 'a b' }}", "{{ 'a  b' }}", false],
  ["{{ /a/.test(b) }}", "{{ /c/.test(b) }}", false],
  ["{{ a }} b", "{{ a }}  b", false],
  ["{{ 1n }}", "{{ 2n }}", false],
])("%s and %s have the same shape: %s", (one, other, isSame) => {
  expect(shape(one) === shape(other)).toBe(isSame);
});
