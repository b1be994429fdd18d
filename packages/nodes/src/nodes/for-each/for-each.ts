import { typeAtPath } from "@signalbox/expressions";
import { jsonSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, ERROR, INTEGER, listOf, outputPins } from "../../parts/pins.ts";
import { listSchema } from "../../parts/schemas.ts";
import { brief } from "../../parts/summary.ts";
import { resumed } from "../../parts/waits.ts";

export const forEach = defineNode({
  type: "for-each",
  title: "For Each",
  family: "logic",
  icon: "repeat",
  help: "Runs the Each branch for every item of a list, then goes on from Done. The branch may wait.",
  initial: { id: "each" },
  schema: z.strictObject({ items: listSchema, concurrency: z.int().min(1).default(1), result: jsonSchema.optional() }),
  fields: {
    items: { label: "Items", control: { kind: "value" }, help: "A list.", placeholder: "{{ start.payload.items }}" },
    concurrency: {
      label: "At a time",
      control: { kind: "number" },
      help: "How many items may be under way side by side.",
      fallback: 1,
    },
    result: {
      label: "Result",
      control: { kind: "value" },
      help: "Worked out as each item's last branch ends, and gathered in results, in the order of the items.",
      deferred: true,
    },
  },
  does: "loop",
  iterationPin: "each",
  pins: () => [{ name: "each", label: "Each" }, { name: "out", label: "Done" }, ERROR],
  inputs: () => [dataPin("items", listOf(ANY), "Items")],
  outputs(_written, _declarations, typeOf) {
    const items = typeOf?.("items") ?? ANY;
    const item = items.prefixItems || Array.isArray(items.items) ? ANY : typeAtPath(items, [0]);
    return outputPins({ item, index: INTEGER, results: listOf(ANY) });
  },
  summary: ({ items, concurrency = 1 }) => [
    "For each of ",
    brief(items),
    ...(concurrency === 1 ? [] : [" · ", brief(concurrency), " at a time"]),
  ],
  run: ({ concurrency }) => ({ do: "loop", concurrency }),
  resume: (_config, resumption) => ({ do: "next", outputs: { results: resumed(resumption, "loop").looped } }),
});
