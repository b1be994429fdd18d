import { isJsonObject, type JsonObject, ownField } from "@signalbox/model";
import type { DataPin } from "@signalbox/nodes";
import { inferSchema } from "../payload/infer-schema.ts";

/** More would make the card too tall. The data picker has the rest. */
const MOST_PINS = 10;

/** After each output of no known type, a pin for each field that it has in the node's pinned sample. */
export function withSamplePins(pins: DataPin[], sample: JsonObject | undefined): DataPin[] {
  return pins.flatMap((pin) => {
    const [name = "", inner] = pin.path;
    const value = ownField(sample, name);
    if (inner !== undefined || pin.type.type !== undefined || !isJsonObject(value)) return pin;
    const fields = Object.entries(value).slice(0, MOST_PINS);
    return [pin, ...fields.map(([field, part]) => ({ path: [name, field], label: field, type: inferSchema(part) }))];
  });
}
