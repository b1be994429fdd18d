import { type Json, jsonText, LIMITS, measureJson, rememberJson } from "@signalbox/model";
import { giveWay } from "./give-way.ts";

/** A few milliseconds of the smallest items. */
const SLICE_BYTES = 2 ** 17;

/**
 * Gathers items that are made as they are asked for, and lets other work in meanwhile. The list is measured and written
 * out on the way, so storing it costs no second walk. Undefined as soon as it is past the limit of a value.
 */
export async function listInSlices<Item extends Json>(
  items: Iterable<Item | Promise<Item>>,
): Promise<Item[] | undefined> {
  const [list, texts]: [Item[], string[]] = [[], []];
  const extent = { size: 2, depth: 1 };
  let written = { items: 0, size: 0 };
  const writeRest = () => {
    const rest = list.slice(written.items);
    // Small items are quicker together, and the text of a large one may be known.
    const hasLarge = extent.size - written.size > 2 * SLICE_BYTES;
    if (rest.length > 0) texts.push(hasLarge ? rest.map(jsonText).join() : JSON.stringify(rest).slice(1, -1));
    written = { items: list.length, size: extent.size };
  };
  for (const made of items) {
    const item = made instanceof Promise ? await made : made;
    const { size, depth } = measureJson(item);
    extent.size += size + 1;
    extent.depth = Math.max(extent.depth, depth + 1);
    if (extent.size > LIMITS.valueBytes) return undefined;
    list.push(item);
    if (extent.size - written.size < SLICE_BYTES) continue;
    writeRest();
    await giveWay();
  }
  if (texts.length === 0) return list;
  writeRest();
  rememberJson(list, extent, `[${texts}]`);
  return list;
}
