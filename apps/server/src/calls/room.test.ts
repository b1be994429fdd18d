import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Room } from "./room.ts";

function roomOf(size) {
  const room = new Room(size);
  const admitted = [];
  const ask = (name, amount) => {
    const place = room.ask(name[0], amount);
    place.ready.then(() => admitted.push(name));
    return place;
  };
  return { ask, admitted: () => setImmediate().then(() => admitted.join(" ")) };
}

test("what does not fit waits, and what is larger than the room has it alone", async () => {
  const { ask, admitted } = roomOf(10);
  const [first, huge] = [ask("a1", 6), ask("a2", 99), ask("a3", 1)];
  expect(await admitted()).toBe("a1");
  first.leave();
  first.leave();
  expect(await admitted()).toBe("a1 a2");
  huge.shrink(9);
  expect(await admitted()).toBe("a1 a2 a3");
});

test("owners take turns, and one who stops waiting holds up nobody", async () => {
  const { ask, admitted } = roomOf(1);
  const places = ["a1", "a2", "a3", "a4", "b1", "c1"].map((name) => ask(name, 1));
  places.pop().leave();
  for (const place of places) place.ready.then(place.leave);
  expect(await admitted()).toBe("a1 a2 b1 a3 a4");
});
