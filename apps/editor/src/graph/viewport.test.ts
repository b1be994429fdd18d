import { expect, test } from "vitest";
import { openingViewport } from "./viewport.ts";

const SIZE = { width: 700, height: 320 };
const row = Array.from({ length: 20 }, (_, index) => ({
  id: `n${index}`,
  type: "card",
  position: { x: index * 300, y: (index % 2) * 300 },
  width: 240,
  height: 100,
}));

const inView = ({ x, y, zoom }) =>
  row.filter(({ position, width, height }) => {
    const [left, top] = [x + position.x * zoom, y + position.y * zoom];
    return left >= 0 && top >= 0 && left + width * zoom <= SIZE.width && top + height * zoom <= SIZE.height;
  });

test("a graph opens far enough out to show the whole path", () => {
  const path = row.slice(0, 6);
  expect(inView(openingViewport(row, SIZE, row[5], 0.5, [path]))).toEqual(expect.arrayContaining(path));
});

test("if the path is too long to be read whole, it opens on all the nodes where the run is parked", () => {
  const parked = [row[12], row[15]];
  expect(inView(openingViewport(row, SIZE, row[12], 0.5, [row, parked]))).toEqual(expect.arrayContaining(parked));
});
