import { expect, test } from "vitest";
import { jsonLimitFault, measureJson } from "./json.ts";

test("each character that JSON spells out counts as six, in a text of any length and in a name", () => {
  const characters = [...Array(0x30).keys(), 0x7f, 0xd7ff, 0xd800, 0xdfff, 0xe000, 0x1f600];
  for (const character of characters.map((code) => String.fromCodePoint(code))) {
    const each = JSON.stringify(character).length === 8 ? 6 : character.length;
    for (const times of [1, 20, 10_000]) {
      const text = `a${character}`.repeat(times);
      expect([measureJson(text).size, measureJson({ [text]: 0 }).size]).toEqual(
        [2, 7].map((n) => n + times * (each + 1)),
      );
    }
  }
});

test("3 MB of control characters are too large a value, and 16 MB of quoted lines are not", () => {
  expect(jsonLimitFault("\0".repeat(3e6))).toBe("is larger than 16 MiB");
  expect(jsonLimitFault(Array(3000).fill("\x1b".repeat(1000)))).toBe("is larger than 16 MiB");
  expect(jsonLimitFault('"a"\n'.repeat(4e6))).toBeUndefined();
});
