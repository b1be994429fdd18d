import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPipeline, dataWires, isTrigger, NODE_DEFINITIONS, withDeclarations } from "./index.ts";
import { DECLARED, fileOf } from "./testing/trial.ts";

const definitions = [...NODE_DEFINITIONS];

test.each(definitions)(
  "%s: the form has a field for all that the schema takes",
  (_, { fields, schema, family, ...rest }) => {
    expect(Object.keys(fields).sort()).toEqual(Object.keys(schema.shape).sort());
    expect(isTrigger(rest)).toBe(family === "trigger");
  },
);

const fieldNames = (fields) =>
  Object.entries(fields).flatMap(([name, { control }]) => [name, ...fieldNames(control.fields ?? {})]);

test.each(definitions)("%s: no draft, however wrong, breaks its card or the checks", (type, definition) => {
  const name = fc.constantFrom(...fieldNames(definition.fields), "value", "unit", "__proto__", "constructor");
  const leaf = fc.constantFrom(
    null,
    true,
    0,
    -1.5,
    "",
    "Paid",
    "constructor",
    "{{ start.payload }}",
    "{{ 1 +",
    "a {{ node.x }}",
  );
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie("value"), { maxLength: 3 }), tie("object")),
    object: fc.dictionary(name, tie("value"), { maxKeys: 4 }),
  }));
  const survives = (config) => {
    const file = fileOf(
      [
        { id: "start", type: "manual" },
        { id: "node", type, config },
      ],
      "start node",
    );
    const pins = definition.pins(config).map((pin) => pin.name);
    expect(new Set(pins).size).toBe(pins.length);
    expect(definition.summary(config)).not.toEqual([]);
    for (const { message } of checkPipeline(file, DECLARED, NODE_DEFINITIONS))
      expect(message).not.toMatch(/undefined|Invalid input|\[object/);
    expect(withDeclarations(file, DECLARED, NODE_DEFINITIONS).nodes[1].config).toEqual(config);
    expect(dataWires(file, NODE_DEFINITIONS).every(({ from }) => from === "start")).toBe(true);
  };
  survives(definition.initial.config ?? {});
  fc.assert(
    fc.property(object, (config) => survives(JSON.parse(JSON.stringify(config)))),
    { seed: 1, numRuns: 100 },
  );
});
