import { readdirSync, readFileSync } from "node:fs";
import { Engine, MemoryStore } from "@signalbox/engine";
import { analyzeTemplate, compileValue } from "@signalbox/expressions";
import { Fault } from "@signalbox/model";
import { readPipelineFile } from "@signalbox/model/file";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LONG, report, sized } from "./testing/sizes.ts";

const EXAMPLES = new URL("../../../../examples/", import.meta.url);
const texts = readdirSync(EXAMPLES)
  .filter((name) => name.endsWith(".pipeline.json"))
  .map((name) => readFileSync(new URL(name, EXAMPLES), "utf8"));
const BY = { kind: "token", name: "fuzzer" };

/** Every place in a value, as the object or list that holds it and its name there. */
const placesIn = (holder) =>
  Object.entries(holder).flatMap(([name, part]) => [
    [holder, name],
    ...(typeof part === "object" && part !== null ? placesIn(part) : []),
  ]);
const parts = texts.flatMap((text) => placesIn(JSON.parse(text)).map(([holder, name]) => holder[name]));
const templates = [...new Set(parts.filter((part) => typeof part === "string" && part.includes("{{")))];

const index = fc.noBias(fc.nat());
const oneOf = (items) => index.map((at) => items[at % items.length]);

async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
}

test("a template with any piece spliced in is refused with a place, or gives JSON or a Fault", LONG, async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.string({ maxLength: 3 }),
    fc.tuple(oneOf(templates), index).map(([text, from]) => text.slice(from % text.length)),
  );
  const scope = { read: () => ({ payload: { items: [1, "a", null] } }), now: 0, random: () => 0.5 };
  const holds = async (template, place, cut, added) => {
    const at = place % template.length;
    const text = template.slice(0, at) + added + template.slice(at + cut);
    const { errors } = analyzeTemplate(text);
    for (const { from, to } of errors) expect(0 <= from && from <= to && to <= text.length).toBe(true);
    const compiled = await unlessRefused(() => compileValue(text));
    expect(compiled === undefined).toBe(errors.length > 0);
    const value = (await unlessRefused(() => compiled?.evaluate(scope))) ?? null;
    expect(JSON.parse(JSON.stringify(value))).toEqual(value);
  };
  const numRuns = sized(2000, 300_000);
  await fc.assert(fc.asyncProperty(oneOf(templates), index, fc.nat(4), piece, holds), { seed: 1, numRuns });
});

test("an example with any parts replaced is refused, or runs with no fault of the engine's", LONG, async () => {
  const odd = oneOf([undefined, null, "", "__proto__", "constructor", -1, 0.5, 1e308, [], {}, [null], "{{ run }}"]);
  const change = fc.tuple(index, fc.oneof(odd, oneOf(parts), fc.jsonValue({ maxDepth: 2 })));
  let published = 0;
  const holds = async (text, changes, payload) => {
    const changed = JSON.parse(text);
    for (const [place, part] of changes) {
      const places = placesIn(changed);
      const [holder, name] = places[place % places.length];
      holder[name] = structuredClone(part);
    }
    const errors = [];
    const store = new MemoryStore();
    const engine = new Engine({
      nodes: NODE_DEFINITIONS,
      store,
      alarm: null,
      linkTo: String,
      onError: (error) => errors.push(error),
    });
    const file = await unlessRefused(() => readPipelineFile(JSON.stringify(changed)));
    if (!file || !(await unlessRefused(() => engine.publish("changed", file, BY)))) return;
    published++;
    await unlessRefused(() => engine.startRun({ pipeline: "changed", payload, by: BY }));
    for (const signal of Object.keys(file.signals ?? {})) {
      await unlessRefused(() => engine.emit([{ signal, key: "A-1", payload }], BY));
    }
    store.now += 30 * 86_400_000;
    await engine.tick();
    expect(errors).toEqual([]);
  };
  const changes = fc.array(change, { minLength: 1, maxLength: 2 });
  const payload = fc.oneof(fc.constant({ orderId: "A-1" }), fc.jsonValue({ maxDepth: 2 }));
  const numRuns = sized(500, 30_000);
  await fc.assert(fc.asyncProperty(oneOf(texts), changes, payload, holds), { seed: 2, numRuns });
  expect(published).toBeGreaterThan(numRuns / 20);
  report({ changedFiles: numRuns, published });
});
