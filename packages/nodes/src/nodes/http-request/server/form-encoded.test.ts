import { expect, test } from "vitest";
import { formEncoded } from "./form-encoded.ts";

test("every character is written as URLSearchParams writes it, half of a pair too", () => {
  const characters = [...Array.from({ length: 300 }, (_, code) => String.fromCharCode(code)), "漢", "😀", "\ud83d"];
  for (const text of ["", "a\n", ...characters, characters.join("")])
    expect(`a=${formEncoded(text)}`).toBe(String(new URLSearchParams({ a: text })));
});
