import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const css = readFileSync(new URL("theme.css", import.meta.url), "utf8");
const colours = new Map(
  [...css.matchAll(/--color-([\w-]+): (?:light-dark\()?(#\w+)(?:, (#\w+))?/g)].map(([, name, light, dark = light]) => [
    name,
    { light, dark },
  ]),
);

/** As WCAG 2 defines it. */
function luminance(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const channel = Number.parseInt(hex.slice(at, at + 2), 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const names = [...colours.keys()];
const hues = names.filter((name) => colours.has(`${name}-soft`));
const greys = ["ink", "muted", "faint"];
const pairs = [
  ["on-accent", "accent-solid"],
  ...[...greys, ...hues, ...names.filter((name) => name.startsWith("pin-"))].flatMap((text) =>
    ["canvas", "surface", "raised", "sunken", "hover"].map((ground) => [text, ground]),
  ),
  ...hues.flatMap((hue) => [hue, ...greys].map((text) => [text, `${hue}-soft`])),
];

test.each(["light", "dark"])("every text colour has AA contrast on its grounds: %s", (theme) => {
  expect(hues).toEqual(expect.arrayContaining(["accent", "danger", "trigger"]));
  const tooFaint = pairs.filter((pair) => {
    const shades = pair.map((name) => luminance(colours.get(name)[theme]) + 0.05);
    return Math.max(...shades) / Math.min(...shades) < 4.5;
  });
  expect(tooFaint).toEqual([]);
});
