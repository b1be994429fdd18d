import { readdirSync } from "node:fs";
import { analyzeTemplate } from "@signalbox/expressions";
import { payloadFault, toMilliseconds } from "@signalbox/model";
import { describe, expect, test } from "vitest";
import { templatesIn } from "./config/shape.ts";
import { TEMPLATES } from "./examples.ts";
import {
  checkPipeline,
  declarationsWith,
  fileDeclarations,
  isTrigger,
  NODE_DEFINITIONS,
  signalUses,
  upstreamOf,
  withDeclarations,
} from "./index.ts";
import { definitionOf } from "./testing/trial.ts";

const NOTHING_DECLARED = { signals: new Map(), models: new Map() };
const ALL_PUBLISHED = declarationsWith(
  NOTHING_DECLARED,
  TEMPLATES.map(({ id, file }) => [id, file]),
  NODE_DEFINITIONS,
);
const CARD = { width: 260, height: 200 };

test("every file in examples/ is listed, and every type of node is in one", () => {
  expect(TEMPLATES.map(({ id }) => `${id}.pipeline.json`).sort()).toEqual(
    readdirSync(new URL("../../../examples", import.meta.url))
      .filter((name) => name.endsWith(".pipeline.json"))
      .sort(),
  );
  expect(new Set(TEMPLATES.flatMap(({ file }) => file.nodes.map((node) => node.type)))).toEqual(
    new Set(NODE_DEFINITIONS.keys()),
  );
});

test("examples that share a signal declare it alike", () => {
  const signals = Object.assign({}, ...TEMPLATES.map(({ file }) => file.signals));
  for (const { file } of TEMPLATES) expect(signals).toEqual({ ...signals, ...file.signals });
});

describe.each(TEMPLATES)("$id", ({ file, companions, samplePayload = {} }) => {
  const triggers = file.nodes.filter((node) => isTrigger(definitionOf(node.type)));

  test("publishes on an empty server, and is written as an export would be", () => {
    expect(checkPipeline(file, NOTHING_DECLARED, NODE_DEFINITIONS)).toEqual([]);
    expect(checkPipeline(file, ALL_PUBLISHED, NODE_DEFINITIONS)).toEqual([]);
    expect(JSON.stringify(withDeclarations(file, NOTHING_DECLARED, NODE_DEFINITIONS), null, 1)).toBe(
      JSON.stringify(file, null, 1),
    );
    expect(signalUses(file, NODE_DEFINITIONS).filter(({ signal }) => !file.signals[signal])).toEqual([]);
  });

  test("has a sample that fits its trigger", () => {
    const { params, signal } = triggers[0].config ?? {};
    const { models, signals } = fileDeclarations(file, NOTHING_DECLARED);
    expect(payloadFault(params ?? signals.get(signal)?.params ?? [], samplePayload, models)).toBeUndefined();
  });

  test("reaches every node, and no card covers another", () => {
    for (const { id, position } of file.nodes) {
      expect(
        triggers.some((trigger) => trigger.id === id || upstreamOf(file, id).has(trigger.id)),
        id,
      ).toBe(true);
      const near = (other) =>
        Math.abs(other.position.x - position.x) < CARD.width && Math.abs(other.position.y - position.y) < CARD.height;
      expect(file.nodes.filter(near).map((node) => node.id)).toEqual([id]);
    }
  });

  test("reads no payload of a wait that timed out", () => {
    for (const { from, to } of file.edges.filter((edge) => edge.pin === "timeout")) {
      for (const node of file.nodes.filter(({ id }) => id === to || upstreamOf(file, id).has(to))) {
        const read = templatesIn(definitionOf(node.type).fields, node.config ?? {}).flatMap(
          ({ text }) => analyzeTemplate(text).references,
        );
        expect(read.filter(({ path }) => path[0] === from && path[1] === "payload")).toEqual([]);
      }
    }
  });

  test("has its companions, whose runs end before it stops waiting for them", () => {
    const others = companions.map((id) => TEMPLATES.find((template) => template.id === id).file);
    for (const { type, config } of file.nodes) {
      if (type === "call-pipeline") expect(companions).toContain(config.pipeline);
      if (!config?.waitForCompletion) continue;
      for (const { settings } of others)
        expect(toMilliseconds(settings.timeout)).toBeLessThan(toMilliseconds(config.waitTimeout));
    }
  });
});
