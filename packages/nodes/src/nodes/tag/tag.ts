import { isJsonObject, type JsonObject, nameSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, noPins, stepPins } from "../../parts/pins.ts";
import { listed } from "../../parts/summary.ts";

const namesIn = ({ tags }: JsonObject) => (isJsonObject(tags) ? Object.keys(tags) : []);

const single = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const valueSchema = z.union([single, z.array(single)], "must be text, a number or a list of them");

export const tag = defineNode({
  type: "tag",
  title: "Tag Run",
  family: "logic",
  icon: "tag",
  help: "Marks the run with values, such as a customer's id, by which a search then finds it.",
  initial: { id: "tag", config: { tags: {} } },
  schema: z.strictObject({ tags: z.record(nameSchema, valueSchema) }),
  fields: {
    tags: {
      label: "Tags",
      control: { kind: "map", addLabel: "Add a tag" },
      help: "Text, a number or a list of them. A search finds the run by every value that it has ever been given.",
    },
  },
  pins: stepPins,
  inputs: (written) => namesIn(written).map((name) => ({ path: ["tags", name], label: name, type: ANY })),
  outputs: noPins,
  summary(written) {
    const names = namesIn(written);
    return ["Tag the run", ...(names.length > 0 ? [" with ", ...listed(names, "and")] : [])];
  },
  run: ({ tags }) => ({ do: "next", tags }),
});
